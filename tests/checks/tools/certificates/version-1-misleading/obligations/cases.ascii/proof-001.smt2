(set-logic AUFNIRA)
(assert (not (forall ((x0 Real)) (exists ((x1 Real)) (< x0 x1)))))
(check-sat)
