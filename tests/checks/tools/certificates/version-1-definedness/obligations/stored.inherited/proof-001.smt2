(set-logic AUFNIRA)
(declare-fun halving!e02aeacb (Int) Real)
(assert (not (forall ((x0 Int)) (=> (<= 0 x0) (= (halving!e02aeacb (+ x0 1)) (halving!e02aeacb (+ x0 1)))))))
(check-sat)
