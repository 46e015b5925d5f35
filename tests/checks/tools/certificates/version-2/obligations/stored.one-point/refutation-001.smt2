(set-logic AUFNIRA)
(assert (not (forall ((x0 Bool)) (=> (=> x0 false) (not x0)))))
(check-sat)
