"""Several models as one, with weights tuned by MERT."""
