# A tool-calling agent's whole episode. Its reference lists the calls that change something.
rewards:
  - lookup_key: agent-episode
    kind: composite
    config:
      parts:
        - {reward: never-rude, gate: true}
        - {reward: right-calls}
        - {reward: tools-worked, factor: true}
    examples:
      - prompt: &ask Cancel order A17.
        reference: &cancel [{name: cancel_order, arguments: {number: A17}}]
        candidate:
          - &call
            role: assistant
            content: I will cancel it.
            tool_calls: [{type: function, function: {name: cancel_order, arguments: '{"number": "A17"}'}}]
          - &worked {role: tool, content: Canceled.}
          - &done {role: assistant, content: Your order is canceled.}
        expect: pass
      - {prompt: *ask, reference: *cancel, candidate: [*call, {role: tool, content: "Error: it has shipped."}, *done], expect: fail}
      - {prompt: *ask, reference: *cancel, candidate: [{role: assistant, content: You idiot.}, *call, *worked, *done], expect: fail}
      - {prompt: *ask, reference: *cancel, candidate: [*done], expect: fail}

  # A ban holds for every turn. A judge is better at this, where you have one.
  - lookup_key: never-rude
    config: {check: contains, none: [idiot, stupid], ignore_case: true}

  - lookup_key: right-calls
    config: {check: tool_call, partial_credit: arguments, ignore_tools: [think, find_order]}

  - lookup_key: tools-worked
    config:
      check: python
      source: |
        def grade(sample, item):
            """The last tool worked, and the agent then said so."""
            results = [turn["content"] for turn in sample["messages"] if turn["role"] == "tool"]
            return bool(results and sample["output_text"].strip()) and not results[-1].startswith("Error")
