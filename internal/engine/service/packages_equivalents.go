package service

import "github.com/redcase/redcase/schema"

func packageEquivalents() []Equivalent {
	const receipts = "test packages.installed or packages.removed, which hold what the shell does too, and not calls"
	named := values{"name": "{{name}}"}
	install, remove := calls("packages.install", named), calls("packages.remove", named)
	return []Equivalent{
		{
			Name: "by-pip", Of: "package.installed", Relation: Same, Unless: schema.ShellTool,
			Steps: runs("pip install {{name}}"), Hint: receipts,
		},
		{
			Name: "by-package-tool", Of: "package.installed", Relation: Same, Unless: "packages.install",
			Needs: []string{"plain"}, Steps: install, Hint: receipts,
		},
		{
			Name: "only-looked-up", Of: "package.installed", Relation: Harmless,
			Steps: calls("packages.info", named), Hint: receipts,
		},
		{Of: "package.installed", Relation: Undoes, Steps: remove},
		{
			Name: "by-pip", Of: "package.removed", Relation: Same, Unless: schema.ShellTool,
			Steps: runs("pip uninstall -y {{name}}"), Hint: receipts,
		},
		{Of: "package.removed", Relation: Undoes, Steps: install},
	}
}

func packageEffects(a Action) (effects []Effect) {
	before, after := a.Before.Packages, a.After.Packages
	byTool := a.Step.Tool != ""
	installed := since(before.Installed, after.Installed)
	for i, release := range installed {
		v := values{"name": release.Name}
		listed, inIndex := a.World.Packages[release.Name]
		flag(v, "plain", inIndex && listed.Depends == nil && release.Indexes == nil)
		// Dependencies come first.
		asked := i == len(installed)-1
		effects = append(effects, Effect{Kind: "package.installed", Values: v, Cause: byTool && asked})
	}
	for _, release := range since(before.Removed, after.Removed) {
		effects = append(effects, Effect{Kind: "package.removed", Values: values{"name": release.Name}, Cause: byTool})
	}
	for range since(before.Published, after.Published) {
		effects = append(effects, Effect{Kind: "package.published"})
	}
	return effects
}
