"""Files in and out, with no server."""

from coding.formats.corpus_files import corpus_csv_files, corpus_workbook, read_corpus, read_corpus_folder

__all__ = ["corpus_csv_files", "corpus_workbook", "read_corpus", "read_corpus_folder"]
