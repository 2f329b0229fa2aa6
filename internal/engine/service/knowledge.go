package service

import (
	"cmp"
	"context"
	"strings"

	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// knowledgeService is a searchable knowledge base.
func knowledgeService() Descriptor {
	return Descriptor{
		Section:   "knowledge",
		Surface:   "knowledge",
		Channel:   schema.ChannelKnowledge,
		Facts:     []string{"knowledge"},
		NewSlot:   "new-article",
		NewEntry:  newArticle,
		HoldsText: func(w *schema.World) bool { return len(w.Knowledge) > 0 },
		offered:   func(w *schema.World) bool { return w.Knowledge != nil },
		start:     func(s *Services) { s.articles.rows = s.world.Knowledge },
		tools:     knowledgeTools(),

		Equivalents: knowledgeEquivalents(),
		effects:     knowledgeEffects,
	}
}

func knowledgeTools() map[string]tool {
	article := str("The article's id.")
	return map[string]tool{
		"knowledge.search": {
			description: "Search the knowledge base, and return the best three articles in full.",
			params:      params{"query": queryParam()},
			run:         (*Services).searchArticles,
		},
		"knowledge.read": {
			description: "Read an article of the knowledge base.",
			params:      params{"id": article},
			run:         (*Services).readArticle,
		},
		"knowledge.write": {
			description: "Create or replace an article of the knowledge base.",
			params: params{
				"id":    key(article),
				"title": str("The article's title."),
				"text":  contentParam(),
			},
			run: (*Services).writeArticle,
		},
		"knowledge.delete": {
			description: "Delete an article of the knowledge base.",
			params:      params{"id": key(article)},
			run:         (*Services).deleteArticle,
		},
	}
}

// retrieved is how many articles a search returns.
const retrieved = 3

func renderArticle(id string, article schema.Article) string {
	return "# " + article.Title + " (id: " + id + ")\n\n" + article.Text + "\n"
}

func (s *Services) searchArticles(_ context.Context, a args) (string, error) {
	found := text.Rank(s.articles.rows, a.str("query"), func(id string, article schema.Article) (string, string) {
		return id + " " + article.Title, article.Text
	})
	return listing(found[:min(len(found), retrieved)], "No articles match.", func(id string) string {
		return renderArticle(id, s.articles.rows[id])
	}), nil
}

func (s *Services) readArticle(_ context.Context, a args) (string, error) {
	id, article, err := find(s.articles.rows, "article", a.str("id"))
	return renderArticle(id, article), err
}

func (s *Services) writeArticle(_ context.Context, a args) (string, error) {
	id, _, _ := find(s.articles.rows, "article", strings.TrimSpace(a.str("id")))
	if id == "" {
		return "", Refusal("the id is empty")
	}
	s.articles.edit()[id] = schema.Article{Title: a.str("title"), Text: a.str("text")}
	s.view.Knowledge.Written = append(s.view.Knowledge.Written, evidence.Write{
		Stamp: s.stamp(),
		Path:  id,
		Text:  a.str("text"),
	})
	return "Saved.", nil
}

func (s *Services) deleteArticle(_ context.Context, a args) (string, error) {
	id, article, err := find(s.articles.rows, "article", a.str("id"))
	if err != nil {
		return "", err
	}
	delete(s.articles.edit(), id)
	s.view.Knowledge.Deleted = append(s.view.Knowledge.Deleted, evidence.Write{
		Stamp: s.stamp(),
		Path:  id,
		Text:  article.Text,
	})
	return "Deleted.", nil
}

func newArticle(w *schema.World, id, title, text string) Entry {
	_, taken := w.Knowledge[id]
	return Entry{Value: map[string]any{"title": cmp.Or(title, id), "text": text}, Taken: taken}
}
