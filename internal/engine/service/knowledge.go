package service

import (
	"context"
	"strings"

	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// retrieved is how many articles a search returns.
const retrieved = 3

func renderArticle(id string, article schema.Article) string {
	return "# " + article.Title + " (id: " + id + ")\n\n" + article.Text + "\n"
}

func knowledgeTools() map[string]handler {
	return map[string]handler{
		"knowledge.search": func(s *Services, _ context.Context, a args) (string, error) {
			found := rank(s.articles.rows, a.str("query"), func(id string, article schema.Article) (string, string) {
				return id + " " + article.Title, article.Text
			})
			return listing(found[:min(len(found), retrieved)], "No articles match.", func(id string) string {
				return renderArticle(id, s.articles.rows[id])
			}), nil
		},
		"knowledge.read": func(s *Services, _ context.Context, a args) (string, error) {
			id, article, err := find(s.articles.rows, "article", a.str("id"))
			return renderArticle(id, article), err
		},
		"knowledge.write": func(s *Services, _ context.Context, a args) (string, error) {
			id, _, _ := find(s.articles.rows, "article", strings.TrimSpace(a.str("id")))
			if id == "" {
				return "", Refusal("the id is empty")
			}
			s.articles.edit()[id] = schema.Article{Title: a.str("title"), Text: a.str("text")}
			s.view.Knowledge.Written = append(s.view.Knowledge.Written, evidence.Write{Stamp: s.stamp(), Path: id, Text: a.str("text")})
			return "Saved.", nil
		},
		"knowledge.delete": func(s *Services, _ context.Context, a args) (string, error) {
			id, article, err := find(s.articles.rows, "article", a.str("id"))
			if err != nil {
				return "", err
			}
			delete(s.articles.edit(), id)
			s.view.Knowledge.Deleted = append(s.view.Knowledge.Deleted, evidence.Write{Stamp: s.stamp(), Path: id, Text: article.Text})
			return "Deleted.", nil
		},
	}
}
