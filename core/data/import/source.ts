/** A file's bytes, which can be read in pieces and more than once. */
export interface ByteSource {
  /** The file's name without its folder, for messages. */
  name: string
  size: number
  /** Recorded in the table as it is. */
  checksum: string
  /** Fewer bytes than `length` only at the end. The reader neither changes them nor keeps them past the next call. */
  read(offset: number, length: number): Uint8Array
}
