# Café dashboards
apiVersion: v1
kind: ConfigMap
metadata:
  name: dashboards
data:
  ferry.json: |-
    {
      "panels": [
        {"gridPos": {"h": 4, "w": 12, "x": 0, "y": 0}, "id": 1, "title": "Cars on deck", "type": "stat"},
        {"gridPos": {"h": 4, "w": 12, "x": 12, "y": 0}, "id": 2, "title": "Foot passengers", "type": "stat"},
        {"gridPos": {"h": 8, "w": 24, "x": 0, "y": 6}, "id": 3, "title": "Next sailings", "type": "table"}
      ],
      "schemaVersion": 39,
      "title": "Ferry's café"
    }
  notes.txt: Not a dashboard.
