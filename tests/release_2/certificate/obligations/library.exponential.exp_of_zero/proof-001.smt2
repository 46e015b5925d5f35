(set-logic QF_NRA)
(declare-fun u!ff34a637 () Real)
(assert (not (=> (and (= u!ff34a637 (* u!ff34a637 u!ff34a637)) (<= (+ 1.0 0.0) u!ff34a637)) (= u!ff34a637 1.0))))
(check-sat)
