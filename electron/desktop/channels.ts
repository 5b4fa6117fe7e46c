export const CHANNELS = { call: 'call', cancel: 'cancel', append: 'append', notice: 'notice' }

/** Tells the preload the operations' names, which spares it the schemas that they come from. */
export const OPERATIONS_ARGUMENT = '--marginalia-operations='
