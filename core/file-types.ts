export const PROJECT_EXTENSION = 'marginalia'

export const DATA_EXTENSIONS = ['csv', 'tsv', 'tab', 'txt', 'dat', 'xlsx', 'xlsm', 'xls', 'ods']
