(set-logic AUFNIRA)
(assert (not (forall ((x0 Int)) (=> (<= 0 x0) (and (<= 0 (+ x0 1)) (<= 0 (+ x0 1)))))))
(check-sat)
