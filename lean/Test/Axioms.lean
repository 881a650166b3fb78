import Forcewin

/-! # Prints the main theorem and its axioms, for `scripts/test lean` -/

#check Forcewin.check_sound
#print axioms Forcewin.check_sound
