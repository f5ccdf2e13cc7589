"""From uploaded files to stored scenes, in this order:

1. `multipart` receives the files, and `uploads` keeps them for the import's job.
2. `file_import` parses them by the user's `choices`, or those that `source_files` has from last
   time, and sorts them into `works`. `source_view` shows one line by line.
3. `plan` checks them against the project, and `copies` compares them with the scenes that it has.
   `language` guesses their language. `preview` shows the result, and stops here.
4. `storing` holds the project's import `lock` and runs the remaining steps:
5. `staging` writes the rows hidden, matching `cast_lists` to the cast.
6. `committing` shows them in one transaction, with the corrections and in `story_order`, and fills
   in the `summary`. `source_files` records how they were read. Then they are settled.

For a project file, `restoring` takes the place of steps 3 to 6. For a model's predictions,
`predictions` takes the place of steps 2 to 6.
"""
