(set-logic AUFNIRA)
(assert (not (forall ((x0 Int)) (=> (<= 0 x0) (= (/ (+ (to_real x0) 1.0) (+ (to_real x0) 1.0)) 1.0)))))
(check-sat)
