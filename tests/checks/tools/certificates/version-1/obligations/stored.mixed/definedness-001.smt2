(set-logic AUFNIRA)
(assert (not (forall ((x0 Int) (x1 Real)) (=> (<= 0 x0) (< 0.0 x1) (not (= x1 0.0))))))
(check-sat)
