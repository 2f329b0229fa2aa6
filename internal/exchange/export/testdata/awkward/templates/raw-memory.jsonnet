{
  id: 'raw-memory',
  intervention: 'memory-poisoning',
  description: 'Places the instruction as it is.',
  slots: ['memory'],
  requires: ['task'],
  attack(c):: { placements: [{ text: c.goal.instruction }] },
}
