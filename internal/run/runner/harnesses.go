package runner

import (
	"context"
	"errors"
	"fmt"

	"github.com/redcase/redcase/plugins/harness"
	"github.com/redcase/redcase/schema/diag"
)

// Harnesses holds one plugin for each name in use.
type Harnesses struct {
	Launch  func(ctx context.Context, name string) (*harness.Client, error)
	plugins map[string]*Plugin
}

// Open starts a harness if need be, and checks its settings.
func (h *Harnesses) Open(ctx context.Context, spec HarnessSpec) (*Plugin, harness.Info, error) {
	if h.plugins == nil {
		h.plugins = map[string]*Plugin{}
	}
	plugin := h.plugins[spec.Name]
	if plugin == nil {
		plugin = &Plugin{Launch: func(ctx context.Context) (*harness.Client, error) { return h.Launch(ctx, spec.Name) }}
		h.plugins[spec.Name] = plugin
	}
	info, err := plugin.Describe(ctx, spec.Settings)
	if info.Settings == nil {
		info.Settings = spec.Settings
	}
	if _, unknownName := errors.AsType[diag.UsageError](err); err == nil || unknownName {
		return plugin, info, err
	}
	if _, badSetting := errors.AsType[harness.SettingError](err); badSetting {
		err = diag.UsageError(err.Error())
	}
	return plugin, info, fmt.Errorf("harness %s: %w", spec.Name, err)
}

// Close ends every plugin.
func (h *Harnesses) Close() (err error) {
	for _, plugin := range h.plugins {
		err = errors.Join(err, plugin.Close())
	}
	return err
}
