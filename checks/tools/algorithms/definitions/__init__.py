"""The definitions of scenario decision making, on finitely many constraints and short samples."""
