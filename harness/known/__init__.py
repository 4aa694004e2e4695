"""Known issues: rules that name a vendor's defect."""
