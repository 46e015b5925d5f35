"""Methods of the prover that apply the standard theorems. Each step goes through the kernel."""
