"""The HTTP API and the dashboard: thin clients of the agent, the skills and the monitor."""
