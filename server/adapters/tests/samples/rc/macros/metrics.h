#ifndef METRICS_H
#define METRICS_H

#define IDD_FIND 200
#define IDC_PATTERN 201
#define IDC_CASE 202
#define IDC_TRACE 203
#define IDC_RESULTS 204

#define MARGIN 7
#define ROW(index) (MARGIN + (index) * 16)
#define CLOSE_BUTTON \
  PUSHBUTTON "Close", IDCANCEL, WIDTH - MARGIN - 50, 99, 50, 14

#endif
