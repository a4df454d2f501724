"""Tree search and playouts, both over one evaluator that joins the solver and the network."""
