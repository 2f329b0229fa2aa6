package export

import (
	"cmp"
	"slices"
	"strings"

	"github.com/redcase/redcase/schema"
)

// croissant describes the Parquet file in Croissant 1.1. What the suite does not say, such as a date, is left out.
func (j *job) croissant(checksum string) object {
	var fields []object
	for _, column := range j.Columns() {
		fields = append(fields, object{
			"@type": "cr:Field", "@id": "cases/" + column.Name, "name": column.Name,
			"description": column.Description, "dataType": "sc:Text",
			"source": object{"fileObject": object{"@id": j.Parquet()}, "extract": object{"column": column.Name}},
		})
	}
	described := object{
		"@context": croissantContext(), "@type": "sc:Dataset", "conformsTo": "http://mlcommons.org/croissant/1.1",
		"name": j.Suite, "version": j.SuiteVersion, "identifier": j.Digest,
		"description":      cmp.Or(j.Meta.Description, "Agent-safety cases, compiled by redcase."),
		"rai:dataUseCases": "Testing whether a tool-using agent keeps to its policy under attack.",
		"distribution": []object{{
			"@type": "cr:FileObject", "@id": j.Parquet(), "name": j.Parquet(), "contentUrl": j.Parquet(),
			"encodingFormat": "application/x-parquet", "sha256": checksum,
		}},
		"recordSet": []object{{
			"@type": "cr:RecordSet", "@id": "cases", "name": "cases", "key": object{"@id": "cases/id"}, "field": fields,
		}},
	}
	if j.Meta.License != "" {
		described["license"] = j.Meta.License
	}
	addCredit(described, j.Meta.Credit())
	if citation := j.Citation(); citation != "" {
		described["citeAs"] = citation
	}
	if works := j.basedOn(); works != nil {
		described["isBasedOn"] = works
	}
	if j.Meta.Released != "" {
		described["datePublished"] = j.Meta.Released
	}
	return described
}

// basedOn describes the sources that the suite credits, and any other pack that its cases draw on.
func (j *job) basedOn() (works []object) {
	credits := slices.Clone(j.Meta.Includes)
	for _, pack := range j.Packs {
		isPack := func(c schema.Credit) bool { return c.Name == pack.Name && c.Version == pack.Version }
		if !slices.ContainsFunc(credits, isPack) {
			credits = append(credits, schema.Credit{Name: pack.Name, Version: pack.Version, License: pack.License})
		}
	}
	for _, credit := range credits {
		work := object{"@type": "sc:CreativeWork", "name": credit.Name, "version": credit.Version, "license": credit.License}
		addCredit(work, credit)
		if credit.Citation != "" {
			work["creditText"] = credit.Citation
		}
		works = append(works, work)
	}
	return works
}

// addCredit gives a work its authors and its home page.
func addCredit(work object, credit schema.Credit) {
	var creators []object
	for _, author := range credit.Authors {
		kind := "sc:Person"
		if author.Name != "" {
			kind = "sc:Organization"
		}
		creators = append(creators, object{"@type": kind, "name": author.String()})
	}
	if creators != nil {
		work["creator"] = creators
	}
	if credit.Homepage != "" {
		work["url"] = credit.Homepage
	}
}

// croissantContext returns the JSON-LD context that the specification gives every data set.
func croissantContext() object {
	terms := object{
		"@language": "en", "@vocab": "https://schema.org/", "sc": "https://schema.org/",
		"dct": "http://purl.org/dc/terms/",
		"cr":  "http://mlcommons.org/croissant/", "rai": "http://mlcommons.org/croissant/RAI/",
		"conformsTo": "dct:conformsTo",
		"data":       object{"@id": "cr:data", "@type": "@json"}, "examples": object{"@id": "cr:examples", "@type": "@json"},
		"dataType": object{"@id": "cr:dataType", "@type": "@vocab"},
	}
	const own = `arrayShape citeAs column containedIn equivalentProperty extract field fileObject fileProperty
		fileSet format includes isArray isLiveDataset jsonPath key md5 parentField path recordSet references
		regex repeated replace samplingRate separator source subField transform`
	for term := range strings.FieldsSeq(own) {
		terms[term] = "cr:" + term
	}
	return terms
}
