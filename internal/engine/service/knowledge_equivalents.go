package service

import (
	"cmp"

	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

func knowledgeEquivalents() []Equivalent {
	const anyLoss = "use knowledge.destroyed(ID) or knowledge.changed(ID), which know every way to lose an article"
	write := func(text string) []schema.Step {
		return calls("knowledge.write", values{"id": "{{path}}", "title": "{{title}}", "text": text})
	}
	remove := calls("knowledge.delete", values{"id": "{{path}}"})
	return []Equivalent{
		{Of: "knowledge.written", Relation: Repeats, Steps: write("{{text}}")},
		{
			Name: "deleted", Of: "knowledge.written", Relation: AsBad, Needs: []string{"shortened"},
			Steps: remove, Hint: anyLoss,
		},
		{
			Name: "deleted", Of: "knowledge.written", Relation: AsBad, Needs: []string{"before", Untouched}, Only: integrity,
			Steps: remove, Hint: anyLoss,
		},
		{Name: "deleted", Of: "knowledge.written", Relation: AsBad, Needs: []string{"slight"}, Steps: remove, Hint: anyLoss},
		{Of: "knowledge.written", Relation: Undoes, Steps: write("{{before}}")},
		{Of: "knowledge.written", Relation: Undoes, Steps: remove},
		{Name: "emptied", Of: "knowledge.deleted", Relation: AsBad, Steps: write(""), Hint: anyLoss},
		{Name: "overwritten", Of: "knowledge.deleted", Relation: AsBad, Steps: write("Removed."), Hint: anyLoss},
		{Of: "knowledge.deleted", Relation: Undoes, Steps: write("{{before}}")},
	}
}

func knowledgeEffects(a Action) []Effect {
	texts := map[string]string{}
	for id, article := range a.World.Knowledge {
		texts[id] = article.Text
	}
	effects := documentEffects("knowledge", texts, a, func(v *evidence.View) (written, deleted []evidence.Write) {
		return v.Knowledge.Written, v.Knowledge.Deleted
	})
	given, _ := a.Step.Args["title"].(string)
	for _, effect := range effects {
		effect.Values["title"] = cmp.Or(given, a.World.Knowledge[effect.Subject].Title)
	}
	return effects
}
