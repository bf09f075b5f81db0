"""What a learner uses: pytest, the terminal, watch mode, notebooks and labs."""
