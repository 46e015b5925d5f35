(set-logic AUFNIRA)
(assert (not (forall ((x0 Int)) (=> (<= 0 x0) (and (forall ((x1 Int)) (=> (and (<= 0 x1) (< x1 x0)) (not (= (+ (* (to_real x1) (to_real x1)) 1.0) 0.0)))) (forall ((x1 Int)) (=> (and (<= 0 x1) (< x1 x0)) (not (= (+ (* (to_real x1) (to_real x1)) 1.0) 0.0)))))))))
(check-sat)
