"""Back-office tools for the Fernhollow clinics."""
