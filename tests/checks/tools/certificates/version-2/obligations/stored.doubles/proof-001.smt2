(set-logic AUFNIRA)
(assert (not (<= 0 0)))
(check-sat)
