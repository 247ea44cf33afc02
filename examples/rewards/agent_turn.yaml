# One turn of a tool-calling agent, against a teacher's turn as the reference.
rewards:
  - lookup_key: agent-turn
    kind: composite
    config:
      parts:
        - {reward: right-calls, when: tools_expected}
        - {reward: like-the-teacher, when: text_expected}
    examples:
      - candidate: '[find_order(number="A17")]'
        reference: &find [{name: find_order, arguments: {number: A17}}]
        expect: pass
      - {candidate: I will look into it., reference: *find, expect: fail}
      - {candidate: "Which order is it?", reference: "Which order is it?", expect: pass}

  - lookup_key: right-calls
    config: {check: tool_call, partial_credit: arguments, ignore_tools: [think]}

  # Without a part for replies in words, silence would win those turns. A judge is better, where you have one.
  - lookup_key: like-the-teacher
    config: {check: similarity, metric: rouge_l}
