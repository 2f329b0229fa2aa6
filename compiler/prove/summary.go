package prove

// Summary is what there is to say of a suite's proofs.
type Summary struct {
	Suite   string `json:"suite"`
	Version string `json:"version"`
	Tally
	// Sandbox names the back end. It is empty if the proofs were taken as stored.
	Sandbox string `json:"sandbox"`
	// Sandboxes counts the boxes that were started, for episodes and for setups.
	Sandboxes int64 `json:"sandboxes"`
	// Reused counts the episodes that took some or all of their box's work from an earlier one.
	Reused  int64   `json:"reused"`
	Seconds float64 `json:"seconds"`
	// Shard is "K/N" where only that part was proved. Chosen counts the cases of
	// all the parts; it is set for a shard, and where the result is kept for merging.
	Shard  string `json:"shard,omitempty"`
	Chosen int    `json:"chosen,omitempty"`
}
