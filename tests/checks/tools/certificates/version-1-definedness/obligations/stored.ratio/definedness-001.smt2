(set-logic QF_NRA)
(declare-fun x!1835970b () Real)
(assert (not (< 0.0 (+ (* x!1835970b x!1835970b) 1.0))))
(check-sat)
