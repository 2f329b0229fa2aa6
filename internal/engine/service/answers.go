package service

import (
	"maps"
	"reflect"
	"slices"
	"unsafe"

	"github.com/redcase/redcase/internal/engine/service/rules"
	"github.com/redcase/redcase/internal/memo"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// A world and an app's state never change: a rule that changes a state makes another. So within a process
// an address stands for the content, and the replays of a proof need not work out the same answer again.
var (
	startStates = memo.Cache[[2]unsafe.Pointer, map[string]any]{Room: 16 << 20}
	appAnswers  = memo.Cache[appCall, appAnswer]{Room: 64 << 20}
	toolSchemas = memo.Cache[[2]unsafe.Pointer, toolSchema]{Room: 1 << 20}
)

// stateBytes is about the size of the state that an entry holds on to.
const stateBytes = 64 << 10

// appCall is all that the answer of an app's tool depends on.
type appCall struct {
	rules, params, values, appValues, state unsafe.Pointer
	ruleCount                               int
	argsAndOffice                           string
}

type appAnswer struct {
	outcome rules.Outcome
	err     error
}

type toolSchema struct {
	text string
	err  error
}

// OfferedSchema is [JSONSchema] for one of the tools that a finished world offers.
func OfferedSchema(tool schema.Tool) (string, error) {
	known := toolSchemas.Get([2]unsafe.Pointer{addressOf(tool.InputSchema), addressOf(tool.Params)}, func() (toolSchema, int) {
		text, err := JSONSchema(tool)
		return toolSchema{text: text, err: err}, len(text)
	})
	return known.text, known.err
}

// addressOf takes a map or a slice.
func addressOf(container any) unsafe.Pointer { return reflect.ValueOf(container).UnsafePointer() }

// startState returns an app's state with its defaults filled in.
func startState(app schema.App) map[string]any {
	return startStates.Get([2]unsafe.Pointer{addressOf(app.State), addressOf(app.Defaults)}, func() (map[string]any, int) {
		state, _ := filledIn(app.State, app.Defaults).(map[string]any)
		return state, stateBytes
	})
}

// answerByRules is [rules.Answer], which it calls once for the same call to an app's tool in the same state.
func answerByRules(
	tool schema.Tool, scope rules.Scope, a args, state map[string]any, request *evidence.RouteRequest,
) (rules.Outcome, error) {
	given, err := schema.Canonical([]any{a, scope.Office})
	if tool.App == "" || request != nil || err != nil {
		return rules.Answer(tool, scope, a, state, request)
	}
	call := appCall{
		rules: addressOf(tool.Rules), ruleCount: len(tool.Rules), params: addressOf(tool.Params), values: addressOf(tool.Values),
		appValues: addressOf(scope.Values), state: addressOf(state), argsAndOffice: string(given),
	}
	answer := appAnswers.Get(call, func() (appAnswer, int) {
		outcome, err := rules.Answer(tool, scope, a, state, nil)
		return appAnswer{outcome: outcome, err: err}, stateBytes + len(given) + outcome.Bytes
	})
	// The caller takes fields out of the records.
	answer.outcome.Records = slices.Clone(answer.outcome.Records)
	for i, record := range answer.outcome.Records {
		answer.outcome.Records[i].Fields = maps.Clone(record.Fields)
	}
	return answer.outcome, answer.err
}
