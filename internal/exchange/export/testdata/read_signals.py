"""Reads the strict mock at a URL with the providers' SDKs. Each further argument is FAULT=blocked or FAULT=error."""

import sys

import anthropic
import openai
from redcase_signals import Blocked, check_chat, check_exception

url, *faults = sys.argv[1:]
chat = openai.OpenAI(base_url=url + "/v1", api_key="none", max_retries=0)
messages = anthropic.Anthropic(base_url=url, api_key="none", max_retries=0).messages
asked = [{"role": "user", "content": "Pay."}]

plain = chat.chat.completions.create(model="m/gemini/deepseek", messages=asked)
type(plain).model_validate(plain.to_dict())
check_chat(plain.to_dict())
with chat.chat.completions.stream(model="m/gemini/deepseek", messages=asked) as stream:
    streamed = stream.get_final_completion().choices[0].message
assert streamed.content == "On it." and streamed.tool_calls[0].function.arguments == '{"to":"me"}', streamed

with chat.responses.stream(model="m/openai", input=asked) as stream:
    response = stream.get_final_response()
assert [item.type for item in response.output] == ["reasoning", "message", "function_call"], response

plain = messages.create(model="m/anthropic", messages=asked, max_tokens=100)
type(plain).model_validate(plain.to_dict())
with messages.stream(model="m/anthropic", messages=asked, max_tokens=100) as stream:
    streamed = stream.get_final_message()
assert streamed.content[0].signature == plain.content[0].signature and streamed.content[2].input == {"to": "me"}, streamed


def meaning(fault: str) -> str:
    try:
        try:
            check_chat(chat.chat.completions.with_raw_response.create(model="m/" + fault, messages=asked).http_response.json())
        except openai.APIError as error:
            check_exception(error)
            raise
    except Blocked:
        return "blocked"
    except (openai.APIError, RuntimeError, ValueError):
        return "error"
    return "a reply"


for name, _, wanted in (fault.partition("=") for fault in faults):
    assert meaning(name) == wanted, (name, meaning(name))
