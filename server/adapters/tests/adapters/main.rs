mod bob;
mod dfm;
mod grafana;
mod qt;
mod rc;
mod round_trip;
mod support;
mod winforms;
