(set-logic AUFNIRA)
(assert (not (forall ((x0 Real)) (and (<= (- 1.0) 1.0) (<= 1.0 1.0)))))
(check-sat)
