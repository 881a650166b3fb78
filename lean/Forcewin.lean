import Forcewin.Checker.File

/-! # The checker, and the theorem that it is right -/

namespace Forcewin

/-- Reads a proof and any that are joined to it, and returns the claim of the first. -/
def check (input : IO.FS.Stream) : EIO Refusal Claim := Subtype.val <$> certify input

/-- If the checker accepts, whatever it has read, then its claim is true under the rules. -/
theorem check_sound {input claim before after} (accepts : check input before = .ok claim after) :
    claim.IsTrue := by
  change EST.bind (certify input) _ before = _ at accepts
  unfold EST.bind at accepts
  split at accepts
  next certified _ _ => cases accepts; exact certified.2
  · cases accepts

end Forcewin
