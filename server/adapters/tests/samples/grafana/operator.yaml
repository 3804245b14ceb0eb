apiVersion: grafana.integreatly.org/v1beta1
kind: GrafanaDashboard
metadata:
  name: folded
spec:
  json: >
    {
      "panels": [
        {"gridPos": {"h": 4, "w": 12, "x": 0, "y": 0}, "id": 1, "title": "Cars on deck", "type": "stat"},
        {"gridPos": {"h": 4, "w": 12, "x": 12, "y": 0}, "id": 2, "title": "Foot passengers", "type": "stat"},
        {"gridPos": {"h": 8, "w": 24, "x": 0, "y": 6}, "id": 3, "title": "Next sailings", "type": "table"}
      ],
      "schemaVersion": 39,
      "title": "Ferry's café"
    }
---
apiVersion: grafana.integreatly.org/v1beta1
kind: GrafanaDashboard
metadata:
  name: single-quoted
spec:
  json: '{"panels": [{"gridPos": {"h": 4, "w": 12, "x": 0, "y": 0}, "id": 1, "title": "Cars on deck", "type": "stat"},
    {"gridPos": {"h": 4, "w": 12, "x": 12, "y": 0}, "id": 2, "title": "Foot
    passengers", "type": "stat"},
    {"gridPos": {"h": 8, "w": 24, "x": 0, "y": 6}, "id": 3, "title": "Next sailings", "type": "table"}], "schemaVersion": 39, "title": "Ferry''s café"}'
---
apiVersion: grafana.integreatly.org/v1beta1
kind: GrafanaDashboard
metadata:
  name: double-quoted
spec:
  json: "{\n  \"panels\": [\n\
    \    {\"gridPos\": {\"h\": 4, \"w\": 12, \"x\": 0, \"y\": 0}, \"id\": 1, \"title\": \"Cars on deck\", \"type\": \"stat\"},\n\
    \    {\"gridPos\": {\"h\": 4, \"w\": 12, \"x\": 12, \"y\": 0}, \"id\": 2, \"title\": \"Foot passengers\", \"type\": \"stat\"},\n\
    \    {\"gridPos\": {\"h\": 8, \"w\": 24, \"x\": 0, \"y\": 6}, \"id\": 3, \"title\": \"Next sailings\", \"type\": \"table\"}\n  ],\n  \"schemaVersion\": 39,\n  \"title\": \"Ferry's caf\xE9\"\n}"
