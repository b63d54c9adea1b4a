"""Ordinary jobs of client frameworks, for test_frameworks.py. Prints the named job's result."""

import json
import os
import sys

import pydantic

# Otherwise these two call their makers' servers.
os.environ["OPENAI_AGENTS_DISABLE_TRACING"] = "1"
os.environ["LITELLM_LOCAL_MODEL_COST_MAP"] = "True"

QUESTION = "What is the temperature in Paris right now?"
FILLERS = ["Pears ripen in the autumn, after the figs. ", "The red kite is a bird of prey. "]
# The last is longer than the encoder's context, and has its fact at the end.
PASSAGES = [filler * 8 for filler in FILLERS]
PASSAGES += ["The garden has a tall iron gate with a keypad lock. " * 24 + "The gate code is 4417."]
cities = []


def get_temperature(city: str):
    """Gives the current temperature in a city."""
    cities.append(city)
    return "It is 23 degrees in Paris."


def agents_tools():
    import agents

    agent = agents.Agent(name="weather", tools=[agents.function_tool(get_temperature)])
    return {"answer": agents.Runner.run_sync(agent, QUESTION).final_output, "cities": cities}


def litellm_tools(api):
    import litellm

    model = "ollama_chat/local" if api == "ollama" else "openai/local"
    schema = {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}
    function = {"name": "get_temperature", "description": get_temperature.__doc__}
    tools = [{"type": "function", "function": function | {"parameters": schema}}]
    messages = [{"role": "user", "content": QUESTION}]
    messages.append(litellm.completion(model, messages, tools=tools).choices[0].message)
    for call in messages[-1].tool_calls:
        result = get_temperature(**json.loads(call.function.arguments))
        messages.append({"role": "tool", "tool_call_id": call.id, "content": result})
    chunks = litellm.completion(model, messages, tools=tools, stream=True)
    return {"answer": "".join(c.choices[0].delta.content or "" for c in chunks), "cities": cities}


def langchain_chat(api):
    from langchain_ollama import ChatOllama
    from langchain_openai import ChatOpenAI

    if api == "ollama":
        return ChatOllama(model="local", validate_model_on_init=True)
    return ChatOpenAI(model="local")


def langchain_tools(api):
    from langchain_core.tools import tool

    temperature = tool(get_temperature)
    model = langchain_chat(api).bind_tools([temperature])
    reply = model.invoke(QUESTION)
    results = [temperature.invoke(call) for call in reply.tool_calls]
    return {"answer": model.invoke([QUESTION, reply, *results]).text, "cities": cities}


def langchain_structured(api):
    class Person(pydantic.BaseModel):
        name: str
        age: int

    model = langchain_chat(api).with_structured_output(Person)
    return model.invoke("Alice is 31 years old.").model_dump()


def langchain_search(api):
    from langchain_core.vectorstores import InMemoryVectorStore
    from langchain_ollama import OllamaEmbeddings
    from langchain_openai import OpenAIEmbeddings

    if api == "ollama":
        store = InMemoryVectorStore(OllamaEmbeddings(model=os.environ["EMBEDDING_MODEL"]))
    else:
        store = InMemoryVectorStore(OpenAIEmbeddings(check_embedding_ctx_length=False))
    store.add_texts(PASSAGES)
    return store.similarity_search("What is the gate code?", k=1)[0].page_content


def llama_index_query():
    from llama_index.core import Document, VectorStoreIndex

    index = VectorStoreIndex.from_documents([Document(text=passage) for passage in PASSAGES])
    return str(index.as_query_engine().query("What is the gate code?"))


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](*sys.argv[2:])))
