//{{NO_DEPENDENCIES}}
#define IDD_OPTIONS                     101
#define IDD_EMPTY                       102
#define IDC_DESTINATION                 1000
#define IDC_BROWSE                      1001
#define IDC_REPEAT                      1002
#define IDC_KEEP                        1003
#define IDC_KEEP_SPIN                   1004
#define IDC_MAINS                       1005
#define IDC_PROGRESS                    1006
#define IDC_MANUAL                      1007
#define ID_FILE_BACKUP                  40001

#ifdef APSTUDIO_INVOKED
#ifndef APSTUDIO_READONLY_SYMBOLS
#define _APS_NEXT_RESOURCE_VALUE        103
#define _APS_NEXT_COMMAND_VALUE         40002
#define _APS_NEXT_CONTROL_VALUE         1008
#define _APS_NEXT_SYMED_VALUE           101
#endif
#endif
