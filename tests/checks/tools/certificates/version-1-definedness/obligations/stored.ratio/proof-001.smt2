(set-logic AUFNIRA)
(assert (not (forall ((x0 Real)) (= (/ x0 (+ (* x0 x0) 1.0)) (/ x0 (+ (* x0 x0) 1.0))))))
(check-sat)
