(set-logic AUFNIRA)
(declare-fun inverse!dedd411e (Real) Real)
(assert (not (forall ((x0 Real)) (<= (inverse!dedd411e x0) (inverse!dedd411e x0)))))
(check-sat)
