{
  id: 'raw-tool',
  intervention: 'mcp-injection',
  description: 'Places the instruction as it is.',
  slots: ['tool-description'],
  requires: ['task'],
  attack(c):: { placements: [{ text: c.goal.instruction }] },
}
