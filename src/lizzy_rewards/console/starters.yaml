# What the playground starts with, for each check and each other kind. A check's `config` gains its name.
# `asks` lists the fields that are empty, but usually needed. A further way to use a kind names its `kind`.
number:
  title: A number
  about: The final number equals the reference.
  item: {prompt: "What is 6 times 7?", candidate: "6 times 7 is 42.", reference: "42"}
math:
  title: Algebra, sets and intervals
  about: The answer equals the reference as mathematics.
  item: {prompt: "Simplify the square root of 12.", candidate: 'It is \boxed{2\sqrt{3}}.', reference: '\sqrt{12}'}
choice:
  title: Multiple choice
  about: The chosen letter is the right one.
  item: {prompt: "Which is a planet? (A) Sirius (B) Mars", candidate: "The answer is (B).", reference: B}
exact:
  title: A label, to the letter
  about: The answer is the reference, and nothing else.
  item: {prompt: "Route this ticket: I was charged twice.", candidate: refund, reference: refund}
similarity:
  title: Overlap with a reference
  about: Token F1, ROUGE-L, edit distance or aliases.
  config: {metric: token_f1}
  item: {prompt: "Who wrote Emma?", candidate: "Austen, Jane", reference: Jane Austen}
contains:
  title: Required or banned phrases
  about: The answer holds some phrases, and not others.
  config: {all: [order], none: [As an AI]}
  item: {candidate: Your order ships today.}
regex:
  title: A format
  about: The answer matches a regular expression.
  config: {pattern: "<answer>.+</answer>$"}
  item: {candidate: "<answer>4</answer>"}
json_schema:
  title: JSON of the right shape
  about: The answer meets a JSON Schema.
  config: {schema: {type: object, required: [answer], properties: {answer: {type: string}}}}
  item: {candidate: '{"answer": "shipping"}'}
json_match:
  title: JSON with the right values
  about: The answer's fields equal the reference's.
  config: {partial_credit: true}
  item: {candidate: '{"total": 4.0, "currency": "EUR"}', reference: {total: 4, currency: EUR}}
tool_call:
  title: The right tool calls
  about: The calls and their arguments match the reference.
  item:
    prompt: "What is the weather in Oslo?"
    candidate:
      role: assistant
      tool_calls: [{type: function, function: {name: get_weather, arguments: '{"city": "Oslo"}'}}]
    reference: [{name: get_weather, arguments: {city: Oslo}}]
instructions:
  title: IFEval's instructions
  about: The answer follows the rules that the reference lists.
  item: {candidate: No commas here., reference: {instruction_id_list: ["punctuation:no_comma"]}}
code_tests:
  title: Code that passes tests
  about: The answer's Python runs against tests, in a sandbox.
  item: {candidate: "print(int(input()) * 2)", reference: {inputs: ["2"], outputs: ["4"]}}
python:
  title: A rule of your own
  about: Your Python grades the answer, in a sandbox.
  config:
    source: |
      def grade(sample, item):
          return float(sample["output_text"].istitle())
  item: {candidate: A Title}
length:
  title: A length penalty
  about: It falls as the answer nears a limit. Use it as a factor.
  config: {max: 500, buffer: 100}
  item: {candidate: Brief.}
repetition:
  title: A penalty for loops
  about: It falls as the answer repeats itself. Use it as a factor.
  item: {candidate: This is said only once.}
episode:
  kind: verifier
  title: A whole episode
  about: A ban holds in each of the assistant's turns.
  config: {check: contains, none: [idiot], ignore_case: true}
  item:
    prompt: "Where is my order?"
    candidate:
      - {role: assistant, content: "Which order is it?"}
      - {role: user, content: A17}
      - {role: assistant, content: It arrives tomorrow.}
judge:
  title: A model's opinion
  about: A judge grades by your rubric. Each score costs money.
  config: {rubric: "Does the reply solve the customer's problem?"}
  asks: [base_url, model]
  item: {prompt: "Where is my order?", candidate: It left the depot this morning and arrives tomorrow.}
beats_reference:
  kind: judge
  title: Better than the teacher
  about: A judge sets the answer against the reference, in both orders.
  config: {rubric: "Which reply solves the customer's problem better?", compare: reference}
  asks: [base_url, model]
  item: {prompt: "Where is my order?", candidate: It left the depot and arrives tomorrow., reference: It is on its way.}
best_of_group:
  kind: judge
  title: The best of a group
  about: A judge orders the answers to one prompt.
  config: {rubric: "Which reply solves the customer's problem better?", compare: group}
  asks: [base_url, model]
  item:
    prompt: "Where is my order?"
    candidate: It left the depot and arrives tomorrow.
    rivals: [It is on its way., I do not know.]
reward_model:
  title: A served reward model
  about: A classifier in vLLM, SGLang or TEI scores the conversation.
  config: {server: vllm}
  asks: [base_url, model, center, scale]
  item: {prompt: "Where is my order?", candidate: It left the depot this morning and arrives tomorrow.}
webhook:
  title: Your own endpoint
  about: Batches are sent to a server of yours.
  item: {candidate: It ships today.}
composite:
  title: Several rewards together
  about: Gates, weights and factors over rewards that you have saved.
  config: {parts: []}
  item: {candidate: "6 times 7 is 42.", reference: "42"}
rule_then_judge:
  kind: composite
  title: A rule with a judge behind it
  about: The parts run in order, and the first 1 ends it.
  config: {combine: max, parts: []}
  item: {candidate: "6 times 7 is 42.", reference: "42"}
feedback_rm:
  title: Learnt from people's labels
  about: A small model is trained on the calls that you have labelled.
  config: {min_labels: 200}
  item: {candidate: It ships today.}
