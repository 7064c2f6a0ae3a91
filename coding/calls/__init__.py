"""Model calls as workers share them, through PostgreSQL alone: recordings, budgets and each endpoint's limit."""
