package harness

import "context"

// Direct returns a harness that runs in the caller's process, and is given each episode as a plugin would be:
// a copy, whose arguments hold only what JSON does.
func Direct(h Harness) Harness { return direct{h} }

type direct struct{ Harness }

func (d direct) Run(ctx context.Context, episode Episode, host Host) error {
	packed, err := packEpisode(episode)
	if err != nil {
		return err
	}
	return d.Harness.Run(ctx, unpackEpisode(packed), host)
}
