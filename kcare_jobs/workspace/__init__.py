"""Import and export of PhyAgentOS's workspace files, for an agent that works on files."""
