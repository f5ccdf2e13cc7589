openapi: 3.0.3
info:
  title: Dramatis
  version: '1'
  description: 'Everything the pages do. Send a token as `Authorization: Bearer TOKEN`.'
paths:
  /api/v1/health/:
    get:
      operationId: health_retrieve
      summary: Whether the web process runs
      tags:
      - health
      security:
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/invitations/accept/:
    post:
      operationId: invitations_accept_create
      description: An endpoint for visitors who may not be signed in yet. Its failures
        are rate-limited.
      summary: Accept an invitation
      tags:
      - invitations
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Acceptance'
        required: true
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/invitations/check/:
    post:
      operationId: invitations_check_create
      description: An endpoint for visitors who may not be signed in yet. Its failures
        are rate-limited.
      summary: What an invitation is for
      tags:
      - invitations
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LinkSecret'
        required: true
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Invited'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/jobs/:
    get:
      operationId: all_jobs_list
      description: An endpoint for anyone who is signed in.
      summary: Every project's jobs, newest first (site admins)
      parameters:
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - jobs
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedProjectJobList'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/links/check/:
    post:
      operationId: links_check_create
      description: An endpoint for visitors who may not be signed in yet. Its failures
        are rate-limited.
      summary: What a link is for
      tags:
      - links
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LinkSecret'
        required: true
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Link'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/links/use/:
    post:
      operationId: links_use_create
      description: An endpoint for visitors who may not be signed in yet. Its failures
        are rate-limited.
      summary: Use a link, and sign in
      tags:
      - links
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LinkUse'
        required: true
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/password/:
    put:
      operationId: password_update
      description: An endpoint for anyone who is signed in.
      summary: Change my password
      tags:
      - password
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PasswordChange'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/:
    get:
      operationId: projects_list
      description: An endpoint for anyone who is signed in.
      summary: My projects
      parameters:
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - projects
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedProjectSummaryList'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    post:
      operationId: projects_create
      description: An endpoint for anyone who is signed in.
      summary: Create a project (site admins)
      tags:
      - projects
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewProject'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ProjectSummary'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/:
    get:
      operationId: projects_retrieve
      description: 'Least role: annotator.'
      summary: A project, and my role in it
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - projects
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ProjectSummary'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/agreement/:
    get:
      operationId: agreement_retrieve
      description: 'Least role: expert.'
      summary: The agreement report
      parameters:
      - in: query
        name: fresh
        schema:
          type: boolean
          default: false
        description: Wait for current figures, however large the project is.
      - in: query
        name: guidelines_version
        schema:
          type: integer
          minimum: 1
        description: Compare only the answers that followed it.
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - agreement
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Agreement'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/annotators/:
    get:
      operationId: annotators_list
      description: 'Least role: admin.'
      summary: Each annotator's quality
      parameters:
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - annotators
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedAnnotatorQualityList'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/annotators/payment/:
    get:
      operationId: annotators_payment_retrieve
      description: 'Least role: admin.'
      summary: The payment sheet
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - annotators
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            text/csv:
              schema:
                type: string
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/answers/:
    get:
      operationId: answers_list
      description: 'Least role: annotator.'
      summary: My answers, newest first
      parameters:
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - answers
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedAnswerSummaryList'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/answers/{answer_id}/:
    get:
      operationId: answers_retrieve
      description: 'Least role: annotator.'
      summary: One of my answers, with its scene
      parameters:
      - in: path
        name: answer_id
        schema:
          type: integer
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      - in: query
        name: text_version
        schema:
          type: integer
          maximum: 2147483647
          minimum: 0
        description: By default, the newest.
      tags:
      - answers
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Work'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/answers/{answer_id}/draft/:
    put:
      operationId: answers_draft_update
      description: 'Least role: annotator.'
      summary: Save a draft
      parameters:
      - in: path
        name: answer_id
        schema:
          type: integer
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - answers
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Edit'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Saved'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    delete:
      operationId: answers_draft_destroy
      description: 'Least role: annotator.'
      summary: Go back to the version I submitted
      parameters:
      - in: path
        name: answer_id
        schema:
          type: integer
        required: true
      - in: query
        name: sequence
        schema:
          type: integer
          maximum: 2147483647
          minimum: 0
        description: Rises with each write of a tab. One that comes after a higher
          one does nothing.
      - in: path
        name: slug
        schema:
          type: string
        required: true
      - in: query
        name: tab
        schema:
          type: string
          maxLength: 64
          minLength: 1
        description: Names the writer. Its own earlier writes never count as a conflict.
      tags:
      - answers
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Work'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/answers/{answer_id}/episode/:
    get:
      operationId: answers_episode_list
      description: 'Least role: annotator.'
      summary: The text of its episode
      parameters:
      - in: path
        name: answer_id
        schema:
          type: integer
        required: true
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - answers
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedSceneLinesList'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/answers/{answer_id}/faults/:
    post:
      operationId: answers_faults_create
      description: 'Least role: annotator.'
      summary: Report a fault in a line
      parameters:
      - in: path
        name: answer_id
        schema:
          type: integer
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - answers
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewFault'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/answers/{answer_id}/feedback/:
    post:
      operationId: answers_feedback_create
      description: 'Least role: annotator.'
      summary: Where my answer differs from the labels; I can no longer revise it
        afterwards
      parameters:
      - in: path
        name: answer_id
        schema:
          type: integer
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - answers
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Opening'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Feedback'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/answers/{answer_id}/skip/:
    post:
      operationId: answers_skip_create
      description: 'Least role: annotator.'
      summary: Skip a scene for good
      parameters:
      - in: path
        name: answer_id
        schema:
          type: integer
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - answers
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Skip'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/answers/{answer_id}/submit/:
    post:
      operationId: answers_submit_create
      description: 'Least role: annotator.'
      summary: Submit an answer
      parameters:
      - in: path
        name: answer_id
        schema:
          type: integer
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - answers
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Edit'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Submitted'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/answers/{answer_id}/time/:
    post:
      operationId: answers_time_create
      description: 'Least role: annotator.'
      summary: Add time spent
      parameters:
      - in: path
        name: answer_id
        schema:
          type: integer
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - answers
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TimeReport'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Saved'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/answers/next/:
    post:
      operationId: answers_next_create
      description: 'Least role: annotator.'
      summary: Resume my open scene, or take the next
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      - in: query
        name: wait
        schema:
          type: boolean
          default: false
        description: Just after an import, wait up to 15 seconds for suggestions.
      tags:
      - answers
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NextWork'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/archive/:
    post:
      operationId: archive_create
      description: 'Least role: admin.'
      summary: Make the project read-only
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - archive
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Archiving'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Effects'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/bulk/remove/:
    post:
      operationId: bulk_remove_create
      description: 'Least role: admin.'
      summary: Delete scenes, with their answers and labels
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - bulk
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ChosenScenes'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Effects'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/bulk/reopen/:
    post:
      operationId: bulk_reopen_create
      description: 'Least role: admin.'
      summary: Send scenes back for one more answer
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - bulk
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ChosenScenes'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Effects'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/bulk/split/:
    post:
      operationId: bulk_split_create
      description: 'Least role: admin.'
      summary: Assign scenes to a split
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - bulk
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewSplit'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Effects'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/cast/:
    get:
      operationId: cast_list
      description: 'Least role: annotator.'
      summary: The cast
      parameters:
      - in: query
        name: episode
        schema:
          type: string
          default: ''
        description: Without those who were split off there.
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        required: true
      - in: query
        name: work
        schema:
          type: string
        description: Only its cast, under their plain names.
      tags:
      - cast
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedEntityList'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/checks/:
    get:
      operationId: checks_list
      description: 'Least role: expert.'
      summary: The check scenes
      parameters:
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: search
        schema:
          type: string
          default: ''
          minLength: 1
        description: Part of a scene's title, id or episode.
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - checks
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedCheckSceneList'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    post:
      operationId: checks_create
      description: 'Least role: expert.'
      summary: Make scenes check scenes
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - checks
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewChecks'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/checks/{scene_id}/:
    delete:
      operationId: checks_destroy
      description: 'Least role: expert.'
      summary: Stop using a check scene
      parameters:
      - in: path
        name: scene_id
        schema:
          type: integer
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - checks
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/checks/candidates/:
    get:
      operationId: checks_candidates_list
      description: 'Least role: expert.'
      summary: The scenes that could be check scenes
      parameters:
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: search
        schema:
          type: string
          default: ''
          minLength: 1
        description: Part of a scene's title, id or episode.
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - checks
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedCheckSceneList'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/checks/pick/:
    post:
      operationId: checks_pick_create
      description: 'Least role: expert.'
      summary: Have check scenes picked
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - checks
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PickChecks'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/concordance/:
    get:
      operationId: concordance_list
      description: 'Least role: expert.'
      summary: Search the text, in story order; it shows no labels
      parameters:
      - in: query
        name: episode
        schema:
          type: string
          default: ''
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        required: true
      - in: query
        name: speaker
        schema:
          type: integer
          maximum: 2147483647
          minimum: 1
        description: Without `words`, each line of theirs.
      - in: query
        name: words
        schema:
          type: string
          default: ''
          maxLength: 300
        description: Whole words in order. A word that ends in “*” is any that starts
          so.
      tags:
      - concordance
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedHitList'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/corrections/{correction_id}/undo/:
    post:
      operationId: corrections_undo_create
      description: 'Least role: expert.'
      summary: Undo a correction
      parameters:
      - in: path
        name: correction_id
        schema:
          type: integer
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - corrections
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Previewed'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Effects'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/dashboard/agreement/:
    get:
      operationId: dashboard_agreement_retrieve
      description: 'Least role: expert.'
      summary: Agreement with intervals, over time and by guidelines
      parameters:
      - in: query
        name: fresh
        schema:
          type: boolean
          default: false
        description: Wait for current figures, however large the project is.
      - in: query
        name: guidelines_version
        schema:
          type: integer
          minimum: 1
        description: Compare only the answers that followed it.
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - dashboard
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StoredAgreementInDepth'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/dashboard/audit/:
    get:
      operationId: dashboard_audit_retrieve
      description: 'Least role: expert.'
      summary: How often labels matched an expert
      parameters:
      - in: query
        name: fresh
        schema:
          type: boolean
          default: false
        description: Wait for current figures, however large the project is.
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - dashboard
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StoredAudit'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/dashboard/budget/:
    get:
      operationId: dashboard_budget_retrieve
      description: 'Least role: expert.'
      summary: The hours that the rest will take, under each way of labelling
      parameters:
      - in: query
        name: fresh
        schema:
          type: boolean
          default: false
        description: Wait for current figures, however large the project is.
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - dashboard
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StoredBudget'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/dashboard/disagreements/:
    get:
      operationId: dashboard_disagreements_retrieve
      description: 'Least role: expert.'
      summary: What people disagree on, and how it was settled
      parameters:
      - in: query
        name: fresh
        schema:
          type: boolean
          default: false
        description: Wait for current figures, however large the project is.
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - dashboard
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StoredDisagreements'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/dashboard/pace/:
    get:
      operationId: dashboard_pace_retrieve
      description: 'Least role: expert.'
      summary: The pace, and the time left
      parameters:
      - in: query
        name: fresh
        schema:
          type: boolean
          default: false
        description: Wait for current figures, however large the project is.
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - dashboard
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StoredPace'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/dashboard/pairs/:
    get:
      operationId: dashboard_pairs_retrieve
      description: 'Least role: admin.'
      summary: Agreement by pair of annotators
      parameters:
      - in: query
        name: fresh
        schema:
          type: boolean
          default: false
        description: Wait for current figures, however large the project is.
      - in: query
        name: guidelines_version
        schema:
          type: integer
          minimum: 1
        description: Compare only the answers that followed it.
      - in: query
        name: order
        schema:
          enum:
          - kappa
          - items
          type: string
          x-spec-enum-id: 3d7ddcd3959559a9
          default: kappa
          minLength: 1
        description: Lowest; most.
      - in: query
        name: page
        schema:
          type: integer
      - in: query
        name: page_size
        schema:
          type: integer
      - in: query
        name: search
        schema:
          type: string
          default: ''
          minLength: 1
        description: Part of a user name.
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - dashboard
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StoredPairPage'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/dashboard/statistics/:
    get:
      operationId: dashboard_statistics_retrieve
      description: 'Least role: expert.'
      summary: The size and make-up of the corpus
      parameters:
      - in: query
        name: fresh
        schema:
          type: boolean
          default: false
        description: Wait for current figures, however large the project is.
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - dashboard
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StoredStatistics'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/delete/:
    post:
      operationId: delete_create
      description: 'Least role: admin.'
      summary: Delete the project for good
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - delete
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Deletion'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Effects'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/disagreements/:
    get:
      operationId: disagreements_list
      description: 'Least role: expert.'
      summary: Search the spans on which answers differ; I can no longer annotate
        the scenes shown
      parameters:
      - in: query
        name: confused
        schema:
          type: string
          maxLength: 100
          pattern: ^-?\d+:-?\d+$
          minLength: 1
        description: A `pair` of the dashboard's.
      - in: query
        name: disputed
        schema:
          type: boolean
        description: It waits for an expert.
      - in: query
        name: episode
        schema:
          type: string
          minLength: 1
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        required: true
      - in: query
        name: state
        schema:
          enum:
          - open
          - disputed
          - complete
          type: string
          x-spec-enum-id: 684b67a22570a5dc
          minLength: 1
        description: The scene's.
      - in: query
        name: tag
        schema:
          type: integer
          maximum: 2147483647
          minimum: 1
        description: Its label carries this tag.
      - in: query
        name: word
        schema:
          type: string
          minLength: 1
        description: All of the mention's words, or their start followed by “*”.
      tags:
      - disagreements
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedFoundList'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/entities/:
    get:
      operationId: entities_list
      description: 'Least role: expert.'
      summary: The cast, and how much each member is used
      parameters:
      - in: query
        name: group
        schema:
          type: boolean
          nullable: true
        description: Only groups, or only people.
      - in: query
        name: kind
        schema:
          enum:
          - primary
          - secondary
          type: string
          x-spec-enum-id: 382de2d09068952c
          minLength: 1
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: search
        schema:
          type: string
          default: ''
          minLength: 1
        description: Part of a name.
      - in: path
        name: slug
        schema:
          type: string
        required: true
      - in: query
        name: work
        schema:
          type: string
        description: Its own members, and those who are shared.
      tags:
      - entities
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedCastMemberList'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    post:
      operationId: entities_create
      description: 'Least role: expert.'
      summary: Add a cast member
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - entities
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Character'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Entity'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/entities/{entity_id}/:
    patch:
      operationId: entities_partial_update
      description: 'Least role: expert.'
      summary: Change a cast member
      parameters:
      - in: path
        name: entity_id
        schema:
          type: integer
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - entities
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedCharacter'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Entity'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/entities/{entity_id}/delete/:
    post:
      operationId: entities_delete_create
      description: 'Least role: expert.'
      summary: Delete an unused cast member
      parameters:
      - in: path
        name: entity_id
        schema:
          type: integer
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - entities
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Previewed'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Effects'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/entities/{entity_id}/episodes/:
    get:
      operationId: entities_episodes_list
      description: 'Least role: expert.'
      summary: The episodes that a cast member can be in; those in which they are
        come first
      parameters:
      - in: path
        name: entity_id
        schema:
          type: integer
        required: true
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - entities
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedEpisodeUsageList'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/entities/{entity_id}/group/:
    get:
      operationId: entities_group_retrieve
      description: 'Least role: expert.'
      summary: An entity's members, and who may join
      parameters:
      - in: path
        name: entity_id
        schema:
          type: integer
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - entities
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Membership'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    post:
      operationId: entities_group_create
      description: 'Least role: expert.'
      summary: Set a group's members, or turn a person into a group or back
      parameters:
      - in: path
        name: entity_id
        schema:
          type: integer
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - entities
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GroupEdit'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Effects'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/entities/{entity_id}/split/:
    post:
      operationId: entities_split_create
      description: 'Least role: expert.'
      summary: Make a cast member somebody else in some episodes
      parameters:
      - in: path
        name: entity_id
        schema:
          type: integer
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - entities
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Split'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Effects'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/entities/{entity_id}/split/undo/:
    post:
      operationId: entities_split_undo_create
      description: 'Least role: expert.'
      summary: Undo the split that made a member
      parameters:
      - in: path
        name: entity_id
        schema:
          type: integer
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - entities
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Previewed'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Effects'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/entities/generic/:
    get:
      operationId: entities_generic_list
      description: 'Least role: expert.'
      summary: GENERIC people and groups, by name
      parameters:
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: search
        schema:
          type: string
          default: ''
          minLength: 1
        description: Part of a name.
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - entities
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedGenericGroupList'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/entities/generic/people/:
    get:
      operationId: entities_generic_people_list
      description: 'Least role: expert.'
      summary: The GENERIC people of one name; I can no longer annotate where a label
        of theirs is shown
      parameters:
      - in: query
        name: group
        schema:
          type: boolean
          nullable: true
        description: Only groups, or only people.
      - in: query
        name: name
        schema:
          type: string
          minLength: 1
        required: true
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - entities
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedGenericPersonList'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/entities/promote/:
    post:
      operationId: entities_promote_create
      description: 'Least role: expert.'
      summary: Make GENERIC people one new cast member
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - entities
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Promotion'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Effects'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/entities/rename/:
    post:
      operationId: entities_rename_create
      description: 'Least role: expert.'
      summary: Rename GENERIC people or groups
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - entities
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Renaming'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/entities/splits/:
    get:
      operationId: entities_splits_list
      description: 'Least role: expert.'
      summary: The splits in force
      parameters:
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - entities
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedSplitMemberList'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/episodes/:
    get:
      operationId: episodes_list
      description: 'Least role: expert.'
      summary: The episodes in story order, with their scenes by split
      parameters:
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: search
        schema:
          type: string
          default: ''
          minLength: 1
        description: Part of an episode's id.
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - episodes
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedEpisodeSummaryList'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/examples/{example_id}/:
    delete:
      operationId: examples_destroy
      description: 'Least role: expert.'
      summary: Take an example back, in a new version
      parameters:
      - in: path
        name: example_id
        schema:
          type: integer
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - examples
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/export/:
    get:
      operationId: export_retrieve
      description: 'Least role: admin.'
      summary: Download the corpus
      parameters:
      - in: query
        name: by_split
        schema:
          type: boolean
          default: false
        description: A zip file, with one for each.
      - in: query
        name: format
        schema:
          enum:
          - json
          - corefud
          - conll
          - jsonlines
          - csv
          - archive
          - card
          type: string
          x-spec-enum-id: 2cee8782b9965b7c
          default: json
          minLength: 1
      - in: query
        name: include_open
        schema:
          type: boolean
          default: false
        description: Adds incomplete scenes, without their disputed spans.
      - in: query
        name: real_names
        schema:
          type: boolean
          default: false
        description: In place of pseudonyms.
      - in: path
        name: slug
        schema:
          type: string
        required: true
      - in: query
        name: with_notes
        schema:
          type: boolean
          default: true
        description: Annotators' and experts'. A project file always has them.
      tags:
      - export
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          headers:
            Scenes-Written:
              schema:
                type: integer
              description: How many scenes the file holds.
            Scenes-Left-Out:
              schema:
                type: integer
              description: How many were left out because they are not complete.
            Export-Notes:
              schema:
                type: string
              description: 'A JSON list of sentences: what the file lacks, and what
                having it rules out.'
          content:
            application/octet-stream:
              schema:
                type: string
                format: binary
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/faults/:
    get:
      operationId: faults_list
      description: 'Least role: expert.'
      summary: The reported faults that wait, oldest first
      parameters:
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: scene
        schema:
          type: integer
          maximum: 2147483647
          minimum: 1
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - faults
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedFaultList'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/faults/{fault_id}/:
    delete:
      operationId: faults_destroy
      description: 'Least role: expert.'
      summary: Dismiss a reported fault
      parameters:
      - in: path
        name: fault_id
        schema:
          type: integer
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - faults
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/feedback/:
    get:
      operationId: feedback_list
      description: 'Least role: annotator.'
      summary: My answers that have feedback, newest first
      parameters:
      - in: query
        name: new
        schema:
          type: boolean
          default: false
        description: Only those that I have not opened.
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - feedback
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedFeedbackSummaryList'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/groups/:
    post:
      operationId: groups_create
      description: 'Least role: expert.'
      summary: Add a group to the cast
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - groups
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewGroup'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Effects'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/groups/changes/:
    get:
      operationId: groups_changes_list
      description: 'Least role: expert.'
      summary: The changes of groups that have not been undone, newest first
      parameters:
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - groups
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedGroupChangeList'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/groups/changes/undo/:
    post:
      operationId: groups_changes_undo_create
      description: 'Least role: expert.'
      summary: Undo a change of a group
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - groups
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ChosenChange'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Effects'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/guidelines/:
    get:
      operationId: guidelines_retrieve
      description: 'Least role: annotator.'
      summary: The guidelines, to read
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - guidelines
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Guidelines'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    put:
      operationId: guidelines_update
      description: 'Least role: admin.'
      summary: Save a new version
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - guidelines
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewGuidelines'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GuidelinesText'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/guidelines/comparison/:
    get:
      operationId: guidelines_comparison_retrieve
      description: 'Least role: annotator.'
      summary: What changed between two versions of the guidelines
      parameters:
      - in: query
        name: new
        schema:
          type: integer
          maximum: 2147483647
          minimum: 1
        description: By default, the latest.
      - in: query
        name: old
        schema:
          type: integer
          maximum: 2147483647
          minimum: 1
        description: By default, the version that I last read.
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - guidelines
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GuidelinesComparison'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    post:
      operationId: guidelines_comparison_create
      description: 'Least role: admin.'
      summary: What saving this text would change
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - guidelines
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Markdown'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GuidelinesComparison'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/guidelines/default/:
    get:
      operationId: guidelines_default_retrieve
      description: 'Least role: admin.'
      summary: The guidelines that a new project starts with
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - guidelines
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Markdown'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/guidelines/preview/:
    post:
      operationId: guidelines_preview_create
      description: 'Least role: admin.'
      summary: How guidelines would look, unsaved
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - guidelines
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Markdown'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Rendered'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/guidelines/read/:
    post:
      operationId: guidelines_read_create
      description: 'Least role: annotator.'
      summary: Say that I have read a version of the guidelines
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - guidelines
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReadVersion'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/guidelines/versions/:
    get:
      operationId: guidelines_versions_list
      description: 'Least role: annotator.'
      summary: The versions of the guidelines, newest first
      parameters:
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - guidelines
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedGuidelinesVersionList'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/guidelines/versions/{number}/:
    get:
      operationId: guidelines_versions_retrieve
      description: 'Least role: annotator.'
      summary: One version of the guidelines
      parameters:
      - in: path
        name: number
        schema:
          type: integer
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - guidelines
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GuidelinesText'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/history/:
    get:
      operationId: history_list
      description: 'Least role: admin.'
      summary: Who changed what, newest first
      parameters:
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: search
        schema:
          type: string
          minLength: 1
        description: Part of the text or a username.
      - in: path
        name: slug
        schema:
          type: string
        required: true
      - in: query
        name: topic
        schema:
          enum:
          - settings
          - members
          - crowd
          - decisions
          - scenes
          - corrections
          - cast
          - imports
          - models
          type: string
          x-spec-enum-id: 4e3e0da10da0f130
          minLength: 1
      tags:
      - history
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedHistoryEntryList'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/imports/:
    post:
      operationId: imports_create
      description: 'Least role: admin.'
      summary: Import files, as a job
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - imports
      requestBody:
        content:
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/Upload'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/imports/preview/:
    post:
      operationId: imports_preview_create
      description: 'Least role: admin.'
      summary: What an import would do
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - imports
      requestBody:
        content:
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/Upload'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ImportPreview'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/imports/preview/lines/:
    post:
      operationId: imports_preview_lines_create
      description: 'Least role: admin.'
      summary: A raw file's lines as read
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - imports
      requestBody:
        content:
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/SourceRequest'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SourceView'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/inbox/:
    get:
      operationId: inbox_retrieve
      description: 'Least role: annotator.'
      summary: How much I have yet to read
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - inbox
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Inbox'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/invitations/:
    get:
      operationId: invitations_list
      description: 'Least role: admin.'
      summary: The invitations
      parameters:
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - invitations
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedInvitationList'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    post:
      operationId: invitations_create
      description: 'Least role: admin.'
      summary: Make an invitation
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - invitations
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewInvitation'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/IssuedInvitation'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/invitations/{invitation_id}/:
    delete:
      operationId: invitations_destroy
      description: 'Least role: admin.'
      summary: Revoke an invitation; whoever used it stays
      parameters:
      - in: path
        name: invitation_id
        schema:
          type: integer
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - invitations
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/jobs/:
    get:
      operationId: jobs_list
      description: 'Least role: admin.'
      summary: Background jobs, newest first
      parameters:
      - in: query
        name: kind
        schema:
          type: string
          minLength: 1
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        required: true
      - in: query
        name: unfinished
        schema:
          type: boolean
        description: Only queued and running ones.
      tags:
      - jobs
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedJobList'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/jobs/{job_id}/:
    get:
      operationId: jobs_retrieve
      description: 'Least role: admin.'
      summary: A job and its progress
      parameters:
      - in: path
        name: job_id
        schema:
          type: integer
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - jobs
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/jobs/{job_id}/cancel/:
    post:
      operationId: jobs_cancel_create
      description: 'Least role: admin.'
      summary: Cancel a job
      parameters:
      - in: path
        name: job_id
        schema:
          type: integer
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - jobs
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/labelling/:
    get:
      operationId: labelling_retrieve
      description: 'Least role: expert.'
      summary: My transcript, and how far its labelling is
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - labelling
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MyLabelling'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    post:
      operationId: labelling_create
      description: 'Least role: expert.'
      summary: Have the active model label a transcript, in place of my last one
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - labelling
      requestBody:
        content:
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/TranscriptUpload'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Labelling'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    delete:
      operationId: labelling_destroy
      description: 'Least role: expert.'
      summary: Stop labelling my transcript, and delete it
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - labelling
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/labelling/file/:
    get:
      operationId: labelling_file_retrieve
      description: 'Least role: expert.'
      summary: Download my transcript, model-labelled
      parameters:
      - in: query
        name: format
        schema:
          enum:
          - json
          - corefud
          - conll
          - jsonlines
          - csv
          type: string
          x-spec-enum-id: cb4e7f7906a502ae
          default: json
          minLength: 1
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - labelling
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          headers:
            Export-Notes:
              schema:
                type: string
              description: 'A JSON list of sentences: what the file lacks, and what
                having it rules out.'
          content:
            application/octet-stream:
              schema:
                type: string
                format: binary
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/labelling/scenes/:
    get:
      operationId: labelling_scenes_list
      description: 'Least role: expert.'
      summary: My transcript's scenes, model-labelled
      parameters:
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - labelling
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedModelLabelledSceneList'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/labels/:
    get:
      operationId: labels_list
      description: 'Least role: expert.'
      summary: Search the labels; I can no longer annotate the scenes shown
      parameters:
      - in: query
        name: direct
        schema:
          type: boolean
        description: It names `entity` itself.
      - in: query
        name: entity
        schema:
          type: integer
          maximum: 2147483647
          minimum: 1
        description: It names them, or a group that they are known to belong to.
      - in: query
        name: episode
        schema:
          type: string
          minLength: 1
      - in: query
        name: exactly
        schema:
          type: string
          maxLength: 1000
          pattern: ^\d{1,10}(,\d{1,10})*$
          minLength: 1
        description: Ids joined by commas. It is this set, or a group of just these
          members.
      - in: query
        name: how
        schema:
          enum:
          - agreed
          - union
          - majority
          - expert
          - imported
          - single
          - model
          type: string
          x-spec-enum-id: a39f643823383209
          minLength: 1
      - in: query
        name: kind
        schema:
          enum:
          - primary
          - secondary
          - generic
          - general
          - other
          - all
          type: string
          x-spec-enum-id: 4ed087a1732243ae
          minLength: 1
        description: It names an entity of this kind.
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: plural
        schema:
          type: boolean
      - in: path
        name: slug
        schema:
          type: string
        required: true
      - in: query
        name: state
        schema:
          enum:
          - open
          - disputed
          - complete
          type: string
          x-spec-enum-id: 684b67a22570a5dc
          minLength: 1
        description: The scene's.
      - in: query
        name: tag
        schema:
          type: integer
          maximum: 2147483647
          minimum: 1
        description: Its label carries this tag.
      - in: query
        name: word
        schema:
          type: string
          minLength: 1
        description: All of the mention's words, or their start followed by “*”.
      tags:
      - labels
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedFoundList'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/language/:
    get:
      operationId: language_retrieve
      description: 'Least role: admin.'
      summary: The language and its word lists
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - language
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ProjectLanguage'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    patch:
      operationId: language_partial_update
      description: 'Least role: admin.'
      summary: Change the language or word lists
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - language
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedLanguageChange'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ProjectLanguage'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/llm/:
    get:
      operationId: llm_retrieve
      description: 'Least role: expert.'
      summary: The language model, and what it has cost
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - llm
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LlmStatus'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/llm/limit/:
    put:
      operationId: llm_limit_update
      description: 'Least role: admin.'
      summary: Set the token limit; a job that had stopped at it goes on
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - llm
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LlmLimit'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LlmStatus'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/llm/send/:
    get:
      operationId: llm_send_retrieve
      description: 'Least role: admin.'
      summary: The tokens that sending would take
      parameters:
      - in: query
        name: scenes
        schema:
          enum:
          - new
          - held_out
          - failed
          - again
          type: string
          x-spec-enum-id: 99c4b29b2adf361f
          minLength: 1
        description: 'By default `new`: those not sent yet. `held_out`: of those,
          the settled dev scenes. `failed`: those without a usable reply. `again`:
          all, paying once more.'
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - llm
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LlmEstimate'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    post:
      operationId: llm_send_create
      description: 'Least role: admin.'
      summary: Send scenes to the language model
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - llm
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LlmSending'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/llm/server/:
    put:
      operationId: llm_server_update
      description: 'Least role: admin.'
      summary: Say where the language model is (site admins)
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - llm
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LlmServer'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LlmStatus'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    delete:
      operationId: llm_server_destroy
      description: 'Least role: admin.'
      summary: Turn it off and delete its key (site admins)
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - llm
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/llm/try/:
    get:
      operationId: llm_try_retrieve
      description: 'Least role: admin.'
      summary: The result of the try; I can no longer annotate or audit its scene
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - llm
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LlmTrial'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    post:
      operationId: llm_try_create
      description: 'Least role: admin.'
      summary: Send one scene to the language model
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - llm
      security:
      - token: []
      - cookieAuth: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/me/:
    get:
      operationId: me_retrieve
      description: 'Least role: annotator.'
      summary: My tutorial, and my progress in a study
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - me
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MyTraining'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/me/finish/:
    post:
      operationId: me_finish_create
      description: 'Least role: annotator.'
      summary: End my part in a study, if no scene is left
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - me
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Ended'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/me/tutorial/:
    post:
      operationId: me_tutorial_create
      description: 'Least role: annotator.'
      summary: I finished the tutorial
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - me
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TutorialDone'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/members/:
    get:
      operationId: members_list
      description: 'Least role: admin.'
      summary: The members
      parameters:
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - members
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedMemberList'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    post:
      operationId: members_create
      description: 'Least role: admin.'
      summary: Add a member
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - members
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewMember'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AddedMember'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/members/{member_id}/:
    patch:
      operationId: members_partial_update
      description: 'Least role: admin.'
      summary: Change a member
      parameters:
      - in: path
        name: member_id
        schema:
          type: integer
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - members
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedMember'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Member'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    delete:
      operationId: members_destroy
      description: 'Least role: admin.'
      summary: Remove a member; their answers stay
      parameters:
      - in: path
        name: member_id
        schema:
          type: integer
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - members
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/members/{member_id}/exclusion/:
    get:
      operationId: members_exclusion_retrieve
      description: 'Least role: admin.'
      summary: What excluding someone would affect
      parameters:
      - in: path
        name: member_id
        schema:
          type: integer
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - members
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ExclusionEffect'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    put:
      operationId: members_exclusion_update
      description: 'Least role: admin.'
      summary: Exclude someone's answers
      parameters:
      - in: path
        name: member_id
        schema:
          type: integer
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - members
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    delete:
      operationId: members_exclusion_destroy
      description: 'Least role: admin.'
      summary: Undo an exclusion
      parameters:
      - in: path
        name: member_id
        schema:
          type: integer
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - members
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/members/{member_id}/messages/:
    post:
      operationId: members_messages_create
      description: 'Least role: admin.'
      summary: Write to a member
      parameters:
      - in: path
        name: member_id
        schema:
          type: integer
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - members
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewMessage'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DirectMessages'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/members/{member_id}/messages/open/:
    post:
      operationId: members_messages_open_create
      description: 'Least role: admin.'
      summary: Read the messages to and from a member
      parameters:
      - in: path
        name: member_id
        schema:
          type: integer
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - members
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DirectMessages'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/members/{member_id}/password-link/:
    post:
      operationId: members_password_link_create
      description: 'Least role: admin.'
      summary: A link that sets a member's password
      parameters:
      - in: path
        name: member_id
        schema:
          type: integer
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - members
      security:
      - token: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/IssuedLink'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/members/{member_id}/pause/:
    put:
      operationId: members_pause_update
      description: 'Least role: admin.'
      summary: Pause someone, and free their open scene
      parameters:
      - in: path
        name: member_id
        schema:
          type: integer
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - members
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    delete:
      operationId: members_pause_destroy
      description: 'Least role: admin.'
      summary: Let someone carry on
      parameters:
      - in: path
        name: member_id
        schema:
          type: integer
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - members
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/merges/:
    get:
      operationId: merges_list
      description: 'Least role: expert.'
      summary: The merges in force
      parameters:
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - merges
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedMergedGroupList'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    post:
      operationId: merges_create
      description: 'Least role: expert.'
      summary: Merge entities into another
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - merges
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Merge'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Effects'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/merges/undo/:
    post:
      operationId: merges_undo_create
      description: 'Least role: expert.'
      summary: Undo merges
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - merges
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ChosenEntities'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Effects'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/messages/:
    post:
      operationId: messages_create
      description: 'Least role: annotator.'
      summary: Answer the admins
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - messages
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewMessage'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DirectMessages'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/messages/open/:
    post:
      operationId: messages_open_create
      description: 'Least role: annotator.'
      summary: Read what admins wrote to me
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - messages
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DirectMessages'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/models/:
    get:
      operationId: models_list
      description: 'Least role: expert.'
      summary: Model versions, newest first
      parameters:
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - models
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedVersionList'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/models/{number}/:
    get:
      operationId: models_retrieve
      description: 'Least role: expert.'
      summary: A version and its mistakes; I can no longer annotate the scenes shown
      parameters:
      - in: path
        name: number
        schema:
          type: integer
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - models
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/VersionDetail'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    delete:
      operationId: models_destroy
      description: 'Least role: admin.'
      summary: Remove a source that nothing needs
      parameters:
      - in: path
        name: number
        schema:
          type: integer
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - models
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/models/{number}/file/:
    get:
      operationId: models_file_retrieve
      description: 'Least role: admin.'
      summary: Download a version; I can no longer annotate what it learned
      parameters:
      - in: path
        name: number
        schema:
          type: integer
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - models
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          headers:
            Export-Notes:
              schema:
                type: string
              description: 'A JSON list of sentences: what the file lacks, and what
                having it rules out.'
          content:
            application/zip:
              schema:
                type: string
                format: binary
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/models/{number}/test/:
    post:
      operationId: models_test_create
      description: 'Least role: admin.'
      summary: Score a version on the test split
      parameters:
      - in: path
        name: number
        schema:
          type: integer
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - models
      security:
      - token: []
      - cookieAuth: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/models/active/:
    get:
      operationId: models_active_retrieve
      description: 'Least role: expert.'
      summary: Which version makes the suggestions
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - models
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Champion'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    put:
      operationId: models_active_update
      description: 'Least role: admin.'
      summary: Activate or pin a version
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - models
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Champion'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Champion'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/models/borrow/:
    post:
      operationId: models_borrow_create
      description: 'Least role: admin.'
      summary: Start from another project's model
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - models
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Borrow'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/models/checking/:
    get:
      operationId: models_checking_retrieve
      description: 'Least role: expert.'
      summary: The checking model, and where it has a say
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - models
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CheckingModel'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    put:
      operationId: models_checking_update
      description: 'Least role: admin.'
      summary: Name the checking model
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - models
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewCheckingModel'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CheckingModel'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/models/doubts/:
    get:
      operationId: models_doubts_list
      description: 'Least role: expert.'
      summary: Labels that the model contradicts; I can no longer annotate the scenes
        shown
      parameters:
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - models
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedExampleList'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    post:
      operationId: models_doubts_create
      description: 'Least role: admin.'
      summary: Check the training labels again
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - models
      security:
      - token: []
      - cookieAuth: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/models/outcomes/:
    get:
      operationId: models_outcomes_list
      description: 'Least role: expert.'
      summary: What people did with suggestions
      parameters:
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - models
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedOutcomesList'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/models/retrain/:
    post:
      operationId: models_retrain_create
      description: 'Least role: admin.'
      summary: Train a new version
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - models
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Retrain'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/models/starter/file/:
    get:
      operationId: models_starter_file_retrieve
      description: 'Least role: admin.'
      summary: Download the starter
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - models
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          headers:
            Export-Notes:
              schema:
                type: string
              description: 'A JSON list of sentences: what the file lacks, and what
                having it rules out.'
          content:
            application/zip:
              schema:
                type: string
                format: binary
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/models/upload/:
    post:
      operationId: models_upload_create
      description: 'Least role: admin.'
      summary: Add a model from a file
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - models
      requestBody:
        content:
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/ModelUpload'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/pilot/:
    get:
      operationId: pilot_retrieve
      description: 'Least role: admin.'
      summary: The running pilot
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - pilot
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Pilot'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    post:
      operationId: pilot_create
      description: 'Least role: admin.'
      summary: Start a pilot
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - pilot
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewPilot'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    delete:
      operationId: pilot_destroy
      description: 'Least role: admin.'
      summary: End the pilot; its answers stay
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - pilot
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/pilot/candidates/:
    get:
      operationId: pilot_candidates_list
      description: 'Least role: admin.'
      summary: The scenes that a pilot could reserve
      parameters:
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: search
        schema:
          type: string
          default: ''
          minLength: 1
        description: Part of a scene's title, id or episode.
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - pilot
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedSceneOpeningList'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/progress/:
    get:
      operationId: progress_retrieve
      description: 'Least role: expert.'
      summary: How far the project is
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - progress
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Progress'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/publishing/details/:
    get:
      operationId: publishing_details_retrieve
      description: 'Least role: admin.'
      summary: What releases say of the corpus
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - publishing
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CorpusDetails'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    patch:
      operationId: publishing_details_partial_update
      description: 'Least role: admin.'
      summary: Change what later releases say of the corpus
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - publishing
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedDetailsChange'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CorpusDetails'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/publishing/inserted-words/:
    get:
      operationId: publishing_inserted_words_list
      description: 'Least role: admin.'
      summary: The words that a release without text would hold
      parameters:
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - publishing
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedInsertedWordsList'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/publishing/review/:
    get:
      operationId: publishing_review_retrieve
      description: 'Least role: admin.'
      summary: What a release would hold and leave out, and what is weak
      parameters:
      - in: query
        name: name
        schema:
          type: string
          minLength: 1
        description: Gives the error that freezing under this name would.
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - publishing
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ReleaseReview'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/queue/:
    get:
      operationId: queue_list
      description: 'Least role: expert.'
      summary: What waits for me, and why
      parameters:
      - in: query
        name: audits
        schema:
          type: boolean
          default: false
        description: Only scenes with a pending audit.
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - queue
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedWaitingList'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/queue/next/:
    post:
      operationId: queue_next_create
      description: 'Least role: expert.'
      summary: Take the next scene
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - queue
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/After'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NextReview'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/queue/replaced/:
    get:
      operationId: queue_replaced_list
      description: 'Least role: expert.'
      summary: Scenes in which another expert replaced a decision of mine in the last
        week
      parameters:
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - queue
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedReplacedInSceneList'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/reading/:
    get:
      operationId: reading_retrieve
      description: 'Least role: expert.'
      summary: A page of an episode as running text, with or without labels
      parameters:
      - in: query
        name: episode
        schema:
          type: string
          default: ''
        description: 'Without `scene`: its first page. By default, the story''s.'
      - in: query
        name: labels
        schema:
          type: boolean
          default: false
        description: I can no longer annotate a scene whose labels are shown.
      - in: query
        name: scene
        schema:
          type: integer
          maximum: 2147483647
          minimum: 1
        description: The page that holds it.
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - reading
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ReadingPage'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/releases/:
    get:
      operationId: releases_list
      description: 'Least role: admin.'
      summary: The releases, newest first
      parameters:
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - releases
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedReleaseSummaryList'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    post:
      operationId: releases_create
      description: 'Least role: admin.'
      summary: Freeze a release, as a job. It can never be changed or deleted
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - releases
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewRelease'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/releases/{name}/:
    get:
      operationId: releases_retrieve
      description: 'Least role: admin.'
      summary: A release and its citation
      parameters:
      - in: path
        name: name
        schema:
          type: string
          pattern: ^[A-Za-z0-9._-]+$
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - releases
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CitedRelease'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/releases/{name}/file/:
    get:
      operationId: releases_file_retrieve
      description: 'Least role: admin.'
      summary: Download a release as a zip file, always the same bytes
      parameters:
      - in: path
        name: name
        schema:
          type: string
          pattern: ^[A-Za-z0-9._-]+$
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      - in: query
        name: without_text
        schema:
          type: boolean
          default: false
        description: Positions in place of words.
      tags:
      - releases
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          headers:
            Export-Notes:
              schema:
                type: string
              description: 'A JSON list of sentences: what the file lacks, and what
                having it rules out.'
          content:
            application/octet-stream:
              schema:
                type: string
                format: binary
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/releases/{name}/inserted-words/:
    get:
      operationId: releases_inserted_words_list
      description: 'Least role: admin.'
      summary: The words that a release holds even without text
      parameters:
      - in: path
        name: name
        schema:
          type: string
          pattern: ^[A-Za-z0-9._-]+$
        required: true
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - releases
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedInsertedWordsList'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/scenes/:
    get:
      operationId: scenes_list
      description: 'Least role: expert.'
      summary: The scenes, in story order
      parameters:
      - in: query
        name: episode
        schema:
          type: string
          minLength: 1
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: search
        schema:
          type: string
          default: ''
          minLength: 1
        description: Part of a scene's title, id or episode.
      - in: path
        name: slug
        schema:
          type: string
        required: true
      - in: query
        name: split
        schema:
          enum:
          - train
          - dev
          - test
          type: string
          x-spec-enum-id: d2333714700b0df4
          minLength: 1
      - in: query
        name: state
        schema:
          enum:
          - open
          - disputed
          - complete
          type: string
          x-spec-enum-id: 684b67a22570a5dc
          minLength: 1
      tags:
      - scenes
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedSceneSummaryList'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/scenes/{scene_id}/answer/:
    post:
      operationId: scenes_answer_create
      description: 'Least role: expert.'
      summary: Annotate this scene, or resume my answer to it
      parameters:
      - in: path
        name: scene_id
        schema:
          type: integer
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - scenes
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Work'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/scenes/{scene_id}/close/:
    post:
      operationId: scenes_close_create
      description: 'Least role: expert.'
      summary: Settle a scene that nobody is left to take
      parameters:
      - in: path
        name: scene_id
        schema:
          type: integer
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - scenes
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Review'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/scenes/{scene_id}/corrections/:
    get:
      operationId: scenes_corrections_list
      description: 'Least role: expert.'
      summary: A scene's corrections, newest first
      parameters:
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: path
        name: scene_id
        schema:
          type: integer
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - scenes
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedCorrectionList'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    post:
      operationId: scenes_corrections_create
      description: 'Least role: expert.'
      summary: Correct a scene's text
      parameters:
      - in: path
        name: scene_id
        schema:
          type: integer
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - scenes
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewCorrection'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Effects'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/scenes/{scene_id}/decisions/:
    post:
      operationId: scenes_decisions_create
      description: 'Least role: expert.'
      summary: Decide on spans
      parameters:
      - in: path
        name: scene_id
        schema:
          type: integer
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - scenes
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Decisions'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Review'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/scenes/{scene_id}/episode/:
    get:
      operationId: scenes_episode_list
      description: 'Least role: expert.'
      summary: The text of its episode
      parameters:
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: path
        name: scene_id
        schema:
          type: integer
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - scenes
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedSceneLinesList'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/scenes/{scene_id}/examples/:
    get:
      operationId: scenes_examples_retrieve
      description: 'Least role: expert.'
      summary: A scene's examples in the guidelines
      parameters:
      - in: path
        name: scene_id
        schema:
          type: integer
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - scenes
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/QuotedDecisions'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    post:
      operationId: scenes_examples_create
      description: 'Least role: expert.'
      summary: Make a decision an example, in a new version of the guidelines
      parameters:
      - in: path
        name: scene_id
        schema:
          type: integer
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - scenes
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DecisionToQuote'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/QuotedDecision'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/scenes/{scene_id}/hold/:
    post:
      operationId: scenes_hold_create
      description: 'Least role: expert.'
      summary: Keep other experts off a scene for ten minutes
      parameters:
      - in: path
        name: scene_id
        schema:
          type: integer
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - scenes
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Review'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    delete:
      operationId: scenes_hold_destroy
      description: 'Least role: expert.'
      summary: Let go of a scene
      parameters:
      - in: path
        name: scene_id
        schema:
          type: integer
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - scenes
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/scenes/{scene_id}/people/:
    post:
      operationId: scenes_people_create
      description: 'Least role: expert.'
      summary: Add a person or group to a scene
      parameters:
      - in: path
        name: scene_id
        schema:
          type: integer
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - scenes
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PersonName'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Entity'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/scenes/{scene_id}/reopen/:
    post:
      operationId: scenes_reopen_create
      description: 'Least role: expert.'
      summary: Send a scene back for one more answer
      parameters:
      - in: path
        name: scene_id
        schema:
          type: integer
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - scenes
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Review'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/scenes/{scene_id}/review/:
    get:
      operationId: scenes_review_retrieve
      description: 'Least role: expert.'
      summary: A scene's labels and answers; I can no longer annotate it afterwards
      parameters:
      - in: path
        name: scene_id
        schema:
          type: integer
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - scenes
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Review'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/scenes/{scene_id}/spans/:
    post:
      operationId: scenes_spans_create
      description: 'Least role: expert.'
      summary: Where spans of an earlier version of the text are now
      parameters:
      - in: path
        name: scene_id
        schema:
          type: integer
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - scenes
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/OldSpans'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/FollowedSpans'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/scenes/{scene_id}/text/:
    get:
      operationId: scenes_text_retrieve
      description: 'Least role: expert.'
      summary: A scene's lines, to correct them
      parameters:
      - in: path
        name: scene_id
        schema:
          type: integer
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - scenes
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EditableText'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/settings/:
    get:
      operationId: settings_retrieve
      description: 'Least role: admin.'
      summary: The settings and guidelines
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - settings
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Settings'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    patch:
      operationId: settings_partial_update
      description: 'Least role: admin.'
      summary: Change settings or guidelines
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - settings
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedSettings'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Settings'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/settings/preview/:
    get:
      operationId: settings_preview_retrieve
      description: 'Least role: admin.'
      summary: What a new overlap, plural policy, audit share or say for the checking
        model would affect
      parameters:
      - in: query
        name: agreed_audit
        schema:
          type: number
          format: double
          maximum: 1
          minimum: 0
      - in: query
        name: checking
        schema:
          enum:
          - none
          - ties
          - second
          type: string
          x-spec-enum-id: 15c223d2908ca7e1
          minLength: 1
      - in: query
        name: double_share
        schema:
          type: number
          format: double
          maximum: 1
          minimum: 0
      - in: query
        name: model_audit
        schema:
          type: number
          format: double
          maximum: 1
          minimum: 0
      - in: query
        name: overlap
        schema:
          type: integer
          maximum: 10
          minimum: 1
      - in: query
        name: plural_policy
        schema:
          enum:
          - union
          - cautious
          - expert
          type: string
          x-spec-enum-id: ed9fd88bbd122c3e
          minLength: 1
      - in: path
        name: slug
        schema:
          type: string
        required: true
      - in: query
        name: union_audit
        schema:
          type: number
          format: double
          maximum: 1
          minimum: 0
      tags:
      - settings
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Effects'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/studies/:
    get:
      operationId: studies_list
      description: 'Least role: admin.'
      summary: The studies on crowd platforms
      parameters:
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - studies
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedStudySummaryList'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    post:
      operationId: studies_create
      description: 'Least role: admin.'
      summary: Set up a study
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - studies
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/StudySettings'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StudySummary'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/studies/{study_id}/:
    patch:
      operationId: studies_partial_update
      description: 'Least role: admin.'
      summary: Change or close a study
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      - in: path
        name: study_id
        schema:
          type: integer
        required: true
      tags:
      - studies
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedStudySettings'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StudySummary'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/tags/:
    get:
      operationId: tags_retrieve
      description: 'Least role: annotator.'
      summary: The tags that mentions can have
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - tags
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ProjectTags'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    post:
      operationId: tags_create
      description: 'Least role: admin.'
      summary: Add a tag, at the end
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - tags
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewTag'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ProjectTags'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/tags/{tag_id}/:
    patch:
      operationId: tags_partial_update
      description: 'Least role: admin.'
      summary: Change, move, remove or bring back a tag
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      - in: path
        name: tag_id
        schema:
          type: integer
        required: true
      tags:
      - tags
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedTagChange'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ProjectTags'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/tags/{tag_id}/use/:
    get:
      operationId: tags_use_retrieve
      description: 'Least role: admin.'
      summary: How many labels carry a tag; it shows none of them
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      - in: path
        name: tag_id
        schema:
          type: integer
        required: true
      tags:
      - tags
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TagUse'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/threads/:
    get:
      operationId: threads_list
      description: 'Least role: annotator.'
      summary: My flags that have a reply, unread ones first
      parameters:
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - threads
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedThreadSummaryList'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/threads/{thread_id}/answer/:
    post:
      operationId: threads_answer_create
      description: 'Least role: annotator.'
      summary: Answer a reply
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      - in: path
        name: thread_id
        schema:
          type: integer
        required: true
      tags:
      - threads
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewMessage'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OwnThread'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/threads/{thread_id}/open/:
    post:
      operationId: threads_open_create
      description: 'Least role: annotator.'
      summary: Read a thread of mine; I can no longer revise its scene afterwards
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      - in: path
        name: thread_id
        schema:
          type: integer
        required: true
      tags:
      - threads
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Opening'
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OwnThread'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/threads/{thread_id}/reply/:
    post:
      operationId: threads_reply_create
      description: 'Least role: expert.'
      summary: Reply in a thread
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      - in: path
        name: thread_id
        schema:
          type: integer
        required: true
      tags:
      - threads
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewReply'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ReviewThread'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/projects/{slug}/works/:
    get:
      operationId: works_list
      description: 'Least role: expert.'
      summary: The works with a cast of their own
      parameters:
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - works
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedNamedWorkList'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/ready/:
    get:
      operationId: ready_retrieve
      summary: Whether it can serve; 503 without the database, 507 on a full disk
      tags:
      - ready
      security:
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Readiness'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/session/:
    get:
      operationId: session_retrieve
      description: An endpoint for visitors who may not be signed in yet. Its failures
        are rate-limited.
      summary: Who is signed in
      tags:
      - session
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    post:
      operationId: session_create
      description: An endpoint for visitors who may not be signed in yet. Its failures
        are rate-limited.
      summary: Sign in
      tags:
      - session
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SignIn'
        required: true
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    delete:
      operationId: session_destroy
      description: An endpoint for visitors who may not be signed in yet. Its failures
        are rate-limited.
      summary: Sign out
      tags:
      - session
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '204':
          description: No response body
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/studies/check/:
    post:
      operationId: studies_check_create
      description: An endpoint for visitors who may not be signed in yet. Its failures
        are rate-limited.
      summary: What a study asks
      tags:
      - studies
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/StudyLink'
        required: true
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StudyWelcome'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/studies/enter/:
    post:
      operationId: studies_enter_create
      description: An endpoint for visitors who may not be signed in yet. Its failures
        are rate-limited.
      summary: Start or resume a study
      tags:
      - studies
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/StudyEntry'
        required: true
      security:
      - token: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Entered'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/tokens/:
    get:
      operationId: tokens_list
      description: An endpoint for anyone who is signed in.
      summary: My API tokens
      parameters:
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - tokens
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedTokenList'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    post:
      operationId: tokens_create
      description: An endpoint for anyone who is signed in.
      summary: Create an API token
      tags:
      - tokens
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TokenName'
        required: true
      security:
      - token: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NewToken'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/tokens/{token_id}/:
    delete:
      operationId: tokens_destroy
      description: An endpoint for anyone who is signed in.
      summary: Revoke an API token
      parameters:
      - in: path
        name: token_id
        schema:
          type: integer
        required: true
      tags:
      - tokens
      security:
      - token: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/workers/:
    get:
      operationId: workers_list
      description: An endpoint for anyone who is signed in.
      summary: Living workers (site admins)
      parameters:
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - name: page_size
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - workers
      security:
      - token: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedWorkerList'
          description: ''
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
components:
  schemas:
    Acceptance:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        secret:
          type: string
          maxLength: 100
        username:
          type: string
          description: For a new account. Without it, the caller joins.
          maxLength: 150
        password:
          type: string
          maxLength: 1000
      required:
      - secret
    AddedMember:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        member:
          $ref: '#/components/schemas/Member'
        link:
          type: string
          nullable: true
          description: 'For a new account: the path at which it gets its password.'
      required:
      - link
      - member
    After:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        after:
          type: integer
          maximum: 2147483647
          minimum: 1
          description: The scene just left.
    Agreement:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        all:
          $ref: '#/components/schemas/Figures'
        singular:
          $ref: '#/components/schemas/Figures'
        plural:
          $ref: '#/components/schemas/Figures'
        scenes:
          type: integer
          description: Those with two or more full answers.
        without_first_person:
          allOf:
          - $ref: '#/components/schemas/FiguresByKind'
          description: Without the words in `first_person`.
        mention_f1:
          type: number
          format: double
          nullable: true
        plural_mention_f1:
          type: number
          format: double
          nullable: true
        reasons:
          type: object
          additionalProperties:
            type: string
          description: Why an F1 is null.
        computed_at:
          type: string
          format: date-time
          nullable: true
        updating:
          type: boolean
          description: The project has changed since, and newer figures are on their
            way.
        assisted:
          $ref: '#/components/schemas/AgreementPart'
        unassisted:
          $ref: '#/components/schemas/AgreementPart'
        first_person:
          type: array
          items:
            type: string
          description: 'The words for “I” in the project''s language. In English:
            I, me and my.'
        resolution:
          allOf:
          - $ref: '#/components/schemas/Resolution'
          description: How many spans took each route.
        partial_answers:
          type: integer
          description: How many count. They enter no figure on agreement. Only in
            a project that a model checks.
      required:
      - all
      - assisted
      - computed_at
      - first_person
      - mention_f1
      - plural
      - plural_mention_f1
      - reasons
      - resolution
      - scenes
      - singular
      - unassisted
      - updating
      - without_first_person
    AgreementInDepth:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        all:
          $ref: '#/components/schemas/Estimates'
        singular:
          $ref: '#/components/schemas/Estimates'
        plural:
          $ref: '#/components/schemas/Estimates'
        scenes:
          type: integer
        first_person:
          type: array
          items:
            type: string
          description: 'The words for “I” in the project''s language. In English:
            I, me and my.'
        without_first_person:
          $ref: '#/components/schemas/EstimatesByKind'
        assisted:
          $ref: '#/components/schemas/EstimatesOfScenes'
        unassisted:
          $ref: '#/components/schemas/EstimatesOfScenes'
        unit:
          enum:
          - hour
          - day
          - week
          type: string
          x-spec-enum-id: 4b77500986531ae1
          description: Of `periods`, in UTC.
        periods:
          type: array
          items:
            $ref: '#/components/schemas/EstimatesInPeriod'
        versions:
          type: array
          items:
            $ref: '#/components/schemas/EstimatesOfVersion'
          description: Of the guidelines, whatever the filter.
        mixed_scenes:
          type: integer
          description: Their answers followed different versions.
        partial_answers:
          type: integer
          description: How many count. They enter no figure on agreement. Only in
            a project that a model checks.
      required:
      - all
      - assisted
      - first_person
      - mixed_scenes
      - periods
      - plural
      - scenes
      - singular
      - unassisted
      - unit
      - versions
      - without_first_person
    AgreementPart:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        all:
          $ref: '#/components/schemas/Figures'
        singular:
          $ref: '#/components/schemas/Figures'
        plural:
          $ref: '#/components/schemas/Figures'
        scenes:
          type: integer
          description: Those with two or more full answers.
        without_first_person:
          allOf:
          - $ref: '#/components/schemas/FiguresByKind'
          description: Without the words in `first_person`.
        mention_f1:
          type: number
          format: double
          nullable: true
        plural_mention_f1:
          type: number
          format: double
          nullable: true
        reasons:
          type: object
          additionalProperties:
            type: string
          description: Why an F1 is null.
      required:
      - all
      - mention_f1
      - plural
      - plural_mention_f1
      - reasons
      - scenes
      - singular
      - without_first_person
    AlikeLines:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        lines:
          type: integer
          description: How many of the work's lines are like this.
        starts:
          type: string
          description: For a rule; empty if `like` is not.
        like:
          type: string
        outline:
          type: string
          description: 'Their shape, such as “NAME: …”.'
      required:
      - like
      - lines
      - outline
      - starts
    AnnotatorPair:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        annotators:
          type: array
          items:
            type: string
        scenes:
          type: integer
        all:
          $ref: '#/components/schemas/Figures'
        plural:
          $ref: '#/components/schemas/Figures'
      required:
      - all
      - annotators
      - plural
      - scenes
    AnnotatorQuality:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        id:
          type: integer
          description: The member's.
        username:
          type: string
        participant:
          type: string
          nullable: true
          description: Their id on a crowd platform.
        outcome:
          enum:
          - finished
          - screened_out
          - no_work
          - null
          type: string
          x-spec-enum-id: 55c919ed2876bc7c
          nullable: true
        status:
          enum:
          - working
          - qualifying
          - pilot
          - done
          - paused
          - failed
          - excluded
          - removed
          - screened_out
          - no_work
          type: string
          x-spec-enum-id: 68aecdf2732e664d
        paused:
          type: boolean
        paused_because:
          type: string
          description: If their check scenes paused them.
        flags:
          type: array
          items:
            enum:
            - inaccurate
            - confirms
            - speaker
            - fast
            type: string
            x-spec-enum-id: 77590e4743ad1d5a
          description: The alerts about their work.
        tutorial_done:
          type: boolean
        last_submitted_at:
          type: string
          format: date-time
          nullable: true
        scenes:
          type: integer
          description: Check scenes and removed scenes included.
        check_scenes:
          type: integer
        skipped:
          type: integer
        mentions:
          type: integer
        partial_scenes:
          type: integer
          description: Those of `scenes` with a partial answer.
        partial_mentions:
          type: integer
          description: Those of `mentions` that are in them.
        unscored:
          type: integer
          description: Answers that the figures do not include yet.
        seconds:
          type: integer
          description: Skipped and unfinished scenes included.
        seconds_per_mention:
          type: number
          format: double
          nullable: true
        timed_mentions:
          type: integer
        same_browser:
          $ref: '#/components/schemas/OtherWorkers'
        same_network:
          $ref: '#/components/schemas/OtherWorkers'
        scenes_in_common:
          type: integer
          description: Scenes in which their answer counts beside that of one of those
            workers.
        checks:
          allOf:
          - $ref: '#/components/schemas/Measured'
          description: Mentions exactly right in check scenes.
        peers:
          allOf:
          - $ref: '#/components/schemas/Measured'
          description: The same set as another's counted answer, where both marked
            one.
        experts:
          allOf:
          - $ref: '#/components/schemas/Measured'
          description: The same set as an expert's decision.
        confirmed_wrong:
          allOf:
          - $ref: '#/components/schemas/Measured'
          description: Wrong suggestions confirmed in check scenes.
        changed:
          allOf:
          - $ref: '#/components/schemas/Measured'
          description: Suggestions changed or removed.
        speaker:
          allOf:
          - $ref: '#/components/schemas/Measured'
          description: Mentions other than words for “I” that they gave to the speaker.
      required:
      - changed
      - check_scenes
      - checks
      - confirmed_wrong
      - experts
      - flags
      - id
      - last_submitted_at
      - mentions
      - outcome
      - partial_mentions
      - partial_scenes
      - participant
      - paused
      - paused_because
      - peers
      - same_browser
      - same_network
      - scenes
      - scenes_in_common
      - seconds
      - seconds_per_mention
      - skipped
      - speaker
      - status
      - timed_mentions
      - tutorial_done
      - unscored
      - username
    AnswerSummary:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        id:
          type: integer
        scene:
          $ref: '#/components/schemas/SceneHeading'
        status:
          enum:
          - open
          - lapsed
          - submitted
          - revising
          - skipped
          type: string
          x-spec-enum-id: 3f84dd224e2e8588
        editable:
          type: boolean
        is_partial:
          type: boolean
          description: It was asked for some spans only.
        mentions:
          type: integer
        submitted_at:
          type: string
          format: date-time
          nullable: true
      required:
      - editable
      - id
      - is_partial
      - mentions
      - scene
      - status
      - submitted_at
    AnswersInPeriod:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        start:
          type: string
          format: date-time
        answers:
          type: integer
      required:
      - answers
      - start
    Archiving:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        preview:
          type: boolean
          description: True only says what it would affect.
        archived:
          type: boolean
          description: False brings it back.
      required:
      - archived
      - preview
    Audit:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        routes:
          type: array
          items:
            $ref: '#/components/schemas/AuditedRoute'
        intersection:
          allOf:
          - $ref: '#/components/schemas/AuditShare'
          description: On the audited unions.
        corpus:
          $ref: '#/components/schemas/CorpusAccuracy'
        policy:
          enum:
          - union
          - cautious
          - expert
          type: string
          x-spec-enum-id: ed9fd88bbd122c3e
        safe_share:
          type: number
          format: double
        union_is:
          enum:
          - unknown
          - safe
          - doubtful
          - unsafe
          type: string
          x-spec-enum-id: aa9858eb4b2e1354
        model_safe_share:
          type: number
          format: double
          description: Only in a project that a model checks.
        model_is:
          enum:
          - unknown
          - safe
          - doubtful
          - unsafe
          type: string
          x-spec-enum-id: aa9858eb4b2e1354
          description: Only in a project that a model checks.
      required:
      - corpus
      - intersection
      - policy
      - routes
      - safe_share
      - union_is
    AuditShare:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        audited:
          type: integer
        matched:
          type: integer
        accuracy:
          type: number
          format: double
          nullable: true
        interval:
          type: array
          items:
            type: number
            format: double
          nullable: true
          description: '[low, high], at 95%.'
      required:
      - accuracy
      - audited
      - interval
      - matched
    AuditedRoute:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        audited:
          type: integer
        matched:
          type: integer
        accuracy:
          type: number
          format: double
          nullable: true
        interval:
          type: array
          items:
            type: number
            format: double
          nullable: true
          description: '[low, high], at 95%.'
        route:
          enum:
          - agreed
          - union
          - model
          type: string
          x-spec-enum-id: e43be8ca7e12e548
        labels:
          type: integer
        pending:
          type: integer
        upheld:
          type: integer
          description: Audited, and equal to the expert's last word.
        outdated:
          type: integer
          description: Audits that no longer count, since their span now takes another
            route.
      required:
      - accuracy
      - audited
      - interval
      - labels
      - matched
      - outdated
      - pending
      - route
      - upheld
    Borrow:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        project:
          type: string
          description: Another project that the caller is an admin of.
          pattern: ^[-a-zA-Z0-9_]+$
      required:
      - project
    Budget:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        scenes:
          type: integer
          description: Those that lack answers. It is for these.
        mentions:
          type: integer
          description: Likely ones, in those scenes.
        guessed_scenes:
          type: integer
          description: Their mentions are guessed from lines.
        unmarked_scenes:
          type: integer
          description: Those of them not yet looked through.
        check_scenes:
          type: integer
        seconds_per_mention:
          type: array
          items:
            type: number
            format: double
          description: '[low, high]. Both are the same once it is measured.'
        seconds_per_decision:
          type: array
          items:
            type: number
            format: double
          description: '[low, high]. A guess, for an audit too.'
        reading_share:
          type: number
          format: double
          description: 'A guess: what a partial answer spends on reading, as a share
            of a full one.'
        open_share:
          type: number
          format: double
          description: Of mentions, asked of a second person.
        measured:
          $ref: '#/components/schemas/MeasuredHere'
        options:
          type: array
          items:
            $ref: '#/components/schemas/BudgetOption'
          description: As if a model checks wherever it may.
      required:
      - check_scenes
      - guessed_scenes
      - measured
      - mentions
      - open_share
      - options
      - reading_share
      - scenes
      - seconds_per_decision
      - seconds_per_mention
      - unmarked_scenes
    BudgetOption:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        checking:
          enum:
          - none
          - ties
          - second
          type: string
          x-spec-enum-id: 15c223d2908ca7e1
        plural_policy:
          enum:
          - union
          - cautious
          - expert
          type: string
          x-spec-enum-id: ed9fd88bbd122c3e
        full_answers:
          type: integer
        partial_answers:
          type: integer
        check_answers:
          type: integer
          description: To check scenes, on top of the others.
        judgements:
          type: integer
          description: The annotators', check scenes included.
        decisions:
          type: integer
          description: The experts', with the open disputes.
        audits:
          type: integer
          description: With those that wait.
        annotator_hours:
          type: array
          items:
            type: number
            format: double
          description: '[low, high].'
        expert_hours:
          type: array
          items:
            type: number
            format: double
          description: '[low, high].'
      required:
      - annotator_hours
      - audits
      - check_answers
      - checking
      - decisions
      - expert_hours
      - full_answers
      - judgements
      - partial_answers
      - plural_policy
    CastMember:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        id:
          type: integer
        name:
          type: string
        kind:
          enum:
          - primary
          - secondary
          - generic
          - general
          - other
          - all
          type: string
          x-spec-enum-id: 4ed087a1732243ae
        aliases:
          type: array
          items:
            type: string
        description:
          type: string
        group:
          type: boolean
          description: Several people under one name.
        members:
          type: array
          items:
            type: integer
            maximum: 2147483647
            minimum: -2147483647
          description: Those who are known to belong to a group.
        all_known:
          type: boolean
          description: A group has no other members.
        colour:
          type: integer
          nullable: true
          description: Which of the pages' colours they have, where it is free.
        scenes:
          type: integer
        mentions:
          type: integer
          description: Labels, less those that wait for an audit.
        utterances:
          type: integer
        merged_names:
          type: array
          items:
            type: string
          description: Of those merged into them. `search` finds these too.
        plain_name:
          type: string
          description: The name without its work.
        work:
          type: string
          nullable: true
          description: Null if all works share them.
        member_names:
          type: array
          items:
            type: string
          description: Of a group's members.
        group_names:
          type: array
          items:
            type: string
          description: Of the cast's groups that they are a member of.
      required:
      - aliases
      - all_known
      - colour
      - description
      - group
      - group_names
      - id
      - kind
      - member_names
      - members
      - mentions
      - merged_names
      - name
      - plain_name
      - scenes
      - utterances
      - work
    Champion:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        number:
          type: integer
          maximum: 2147483647
          minimum: 0
          description: 0 for the rules, and for the starter.
        starter:
          type: boolean
          description: True where 0 means the starter. Replies otherwise leave it
            out.
        pinned:
          type: boolean
          description: No new version takes over by itself.
      required:
      - number
      - pinned
    ChangedLine:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        speakers:
          type: array
          items:
            type: string
        text:
          type: string
        direction:
          type: boolean
      required:
      - direction
      - speakers
      - text
    ChangedScene:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        id:
          type: integer
        key:
          type: string
        place:
          type: string
          description: Its episode, and its title or number.
        changes:
          type: array
          items:
            $ref: '#/components/schemas/FileChange'
      required:
      - changes
      - id
      - key
      - place
    Character:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        name:
          type: string
          maxLength: 200
        kind:
          enum:
          - primary
          - secondary
          type: string
          x-spec-enum-id: 382de2d09068952c
        aliases:
          type: array
          items:
            type: string
            maxLength: 200
          maxItems: 100
        description:
          type: string
          maxLength: 500
        work:
          type: string
          nullable: true
          description: One of `works/`. Null, as for a new member by default, is all
            of them.
      required:
      - kind
      - name
    CheckScene:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        id:
          type: integer
        key:
          type: string
        episode:
          type: string
        number:
          type: integer
        title:
          type: string
          default: ''
          description: The work's own, such as 4.5, or empty.
        opening:
          type: string
          description: The start of its text.
        utterances:
          type: integer
        labels:
          type: integer
        plural_labels:
          type: integer
        held_out:
          type: boolean
          description: It suggests nobody, like any held-out scene.
        complete:
          type: boolean
          description: It is handed out only while it is.
        answers:
          type: integer
          description: From those who had it as a check scene.
        accuracy:
          $ref: '#/components/schemas/Measured'
      required:
      - accuracy
      - answers
      - complete
      - episode
      - held_out
      - id
      - key
      - labels
      - number
      - opening
      - plural_labels
      - utterances
    CheckingCandidate:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        number:
          type: integer
        name:
          type: string
        kind:
          type: string
          description: '`starter`, `version` or `source`.'
        source:
          type: string
          description: A source's name; `llm` for the language model.
        related:
          type: boolean
          description: It, or a relative, makes the suggestions.
      required:
      - kind
      - name
      - number
      - related
      - source
    CheckingModel:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        number:
          type: integer
          maximum: 2147483647
          minimum: 0
          nullable: true
          description: A version's or a source's; 0 for the starter, and null for
            none.
        name:
          type: string
        in_use:
          type: boolean
          description: One is named, and `checking` is not `none`.
        candidates:
          type: array
          items:
            $ref: '#/components/schemas/CheckingCandidate'
        related:
          type: boolean
          description: It, or a relative, makes the suggestions.
        warning:
          type: string
          description: Why it may have no say, and what to do. Or empty.
        working:
          type: boolean
          description: A job is storing model checks.
        unopened:
          type: integer
          description: Training scenes that nobody has opened.
        checked:
          type: integer
          description: Those of them that have a model check.
        has_say:
          type: integer
          description: Opened scenes, while `checking` is not `none`.
        no_say:
          allOf:
          - $ref: '#/components/schemas/NoSay'
          description: The other opened scenes.
      required:
      - candidates
      - checked
      - has_say
      - in_use
      - name
      - no_say
      - number
      - related
      - unopened
      - warning
      - working
    ChosenChange:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        preview:
          type: boolean
          description: True only says what it would affect.
        change:
          type: integer
          maximum: 2147483647
          minimum: 1
      required:
      - change
      - preview
    ChosenEntities:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        preview:
          type: boolean
          description: True only says what it would affect.
        entities:
          type: array
          items:
            type: integer
            maximum: 2147483647
            minimum: 1
          maxItems: 10000
          minItems: 1
      required:
      - entities
      - preview
    ChosenScenes:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        preview:
          type: boolean
          description: True only says what it would affect.
        scenes:
          type: array
          items:
            type: integer
            maximum: 2147483647
            minimum: -2147483647
          maxItems: 10000
        episodes:
          type: array
          items:
            type: string
          description: Each with all its scenes.
          maxItems: 10000
      required:
      - preview
    CitedRelease:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        name:
          type: string
        created_at:
          type: string
          format: date-time
        scenes:
          type: integer
        mentions:
          type: integer
        bundles:
          type: array
          items:
            $ref: '#/components/schemas/ReleaseBundle'
        citation:
          type: string
          readOnly: true
          description: In BibTeX, as its bundles have it.
      required:
      - bundles
      - citation
      - created_at
      - mentions
      - name
      - scenes
    ComparedPassage:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        section:
          type: string
          description: The heading above it.
        difference:
          enum:
          - changed
          - added
          - removed
          type: string
          x-spec-enum-id: 57d6640e0ca36ceb
        pieces:
          type: array
          items:
            $ref: '#/components/schemas/ComparedPiece'
      required:
      - difference
      - pieces
      - section
    ComparedPiece:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        text:
          type: string
        change:
          enum:
          - same
          - added
          - removed
          type: string
          x-spec-enum-id: 9eb4facf2dff8291
        bold:
          type: boolean
      required:
      - bold
      - change
      - text
    ConfusedPair:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        pair:
          type: string
          description: For `disagreements/?confused=`.
        names:
          type: array
          items:
            type: string
            nullable: true
          description: Null if an answer just left the first out. “#GENERIC#” is any
            such person.
        spans:
          type: integer
      required:
      - names
      - pair
      - spans
    ContentsEntry:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        id:
          type: integer
        number:
          type: integer
        title:
          type: string
      required:
      - id
      - number
      - title
    CorpusAccuracy:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        labels:
          type: integer
        covered:
          type: integer
          description: The agreed, union, model and expert labels.
        accuracy:
          type: number
          format: double
          nullable: true
        interval:
          type: array
          items:
            type: number
            format: double
          nullable: true
          description: '[low, high], at 95%.'
        reason:
          type: string
          nullable: true
          description: Why it is null.
      required:
      - accuracy
      - covered
      - interval
      - labels
      - reason
    CorpusDetails:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        description:
          type: string
          description: What the corpus is.
        authors:
          type: string
          description: 'One on each line: “Family name, given names”, or an organisation.'
        licence:
          type: string
          description: A common one's name, or terms of your own.
        sources:
          type: string
          description: Where the text is from.
        url:
          type: string
          description: 'Where it is published: a web address or a DOI.'
        language:
          type: string
          description: Set at `language/`.
        common_licences:
          type: array
          items:
            type: string
          readOnly: true
          description: Those that the Hugging Face header and CITATION.cff can name.
      required:
      - authors
      - common_licences
      - description
      - language
      - licence
      - sources
      - url
    Correction:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        id:
          type: integer
        created_at:
          type: string
          format: date-time
        username:
          type: string
          nullable: true
          description: Null for an import.
        description:
          type: string
        before:
          type: array
          items:
            $ref: '#/components/schemas/EditableLine'
        after:
          type: array
          items:
            $ref: '#/components/schemas/EditableLine'
        undone:
          type: boolean
      required:
      - after
      - before
      - created_at
      - description
      - id
      - undone
      - username
    Decision:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        span:
          type: array
          items:
            type: integer
            maximum: 2147483647
            minimum: 0
          description: '[utterance, sentence, begin, end]: indexes from 0, the end
            exclusive.'
          maxItems: 4
          minItems: 4
        entities:
          type: array
          items:
            type: integer
            maximum: 2147483647
            minimum: -2147483647
          nullable: true
          description: Empty for no mention; null to withdraw.
          maxItems: 200
        tags:
          type: array
          items:
            type: integer
            maximum: 2147483647
            minimum: 1
          nullable: true
          description: Null leaves them to the answers. Without this field, they stay
            as they are.
          maxItems: 100
        note:
          type: string
          description: In place of the request's.
          maxLength: 1000
      required:
      - entities
      - span
    DecisionToQuote:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        span:
          type: array
          items:
            type: integer
            maximum: 2147483647
            minimum: 0
          description: '[utterance, sentence, begin, end]: indexes from 0, the end
            exclusive.'
          maxItems: 4
          minItems: 4
        revision:
          type: integer
          maximum: 2147483647
          minimum: 0
          description: The review's. Refused if it has moved on.
      required:
      - span
    Decisions:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        decisions:
          type: array
          items:
            $ref: '#/components/schemas/Decision'
          maxItems: 1000
          minItems: 1
        note:
          type: string
          default: ''
          maxLength: 1000
        revision:
          type: integer
          minimum: 0
          description: The review's. After a later decision or correction, the reply
            is 409 with the code `changed`, and nothing is stored. Without it, these
            decisions replace any others.
      required:
      - decisions
    Deletion:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        preview:
          type: boolean
          description: True only says what it would affect.
        name:
          type: string
          default: ''
          description: The project's name, to be sure.
      required:
      - preview
    DirectMessages:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        messages:
          type: array
          items:
            $ref: '#/components/schemas/Message'
          description: The newest 200, oldest first.
      required:
      - messages
    Disagreements:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        spans:
          type: integer
          description: Marked by anyone, in scenes with all their answers.
        differing:
          type: integer
        for_experts:
          type: integer
          description: Those that the rules do not settle.
        disputes:
          type: integer
          description: The same, but overlapping spans count as one.
        united:
          type: integer
          description: Those that the rules settle by union.
        united_but_decided:
          type: integer
          description: In an audit, or as a correction.
        could_unite:
          type: integer
          description: Only the plural policy keeps them from it.
        words:
          type: array
          items:
            $ref: '#/components/schemas/DisputedWord'
        confused:
          type: array
          items:
            $ref: '#/components/schemas/ConfusedPair'
        routes:
          $ref: '#/components/schemas/Resolution'
        by_model:
          type: integer
          description: The ties that the model broke. Only in a project that a model
            checks.
        partial_answers:
          type: integer
          description: How many count. They enter no figure on agreement. Only in
            a project that a model checks.
      required:
      - confused
      - could_unite
      - differing
      - disputes
      - for_experts
      - routes
      - spans
      - united
      - united_but_decided
      - words
    Dispute:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        group:
          type: integer
          description: Spans with the same number are one dispute. It is no entity.
        reason:
          enum:
          - sets
          - unmarked
          - overlap
          - general
          - policy
          - size
          - group
          - model
          type: string
          x-spec-enum-id: ff98b4664487b85c
      required:
      - group
      - reason
    DisputedWord:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        words:
          type: string
        spans:
          type: integer
        differing:
          type: integer
        unmarked:
          type: integer
          description: Those of them that an answer left unmarked.
      required:
      - differing
      - spans
      - unmarked
      - words
    Draft:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        mentions:
          type: array
          items:
            $ref: '#/components/schemas/DraftMention'
        people:
          type: array
          items:
            $ref: '#/components/schemas/Person'
          maxItems: 1000
      required:
      - mentions
    DraftMention:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        span:
          type: array
          items:
            type: integer
            maximum: 2147483647
            minimum: 0
          description: '[utterance, sentence, begin, end]: indexes from 0, the end
            exclusive.'
          maxItems: 4
          minItems: 4
        entities:
          type: array
          items:
            type: integer
            maximum: 2147483647
            minimum: -2147483647
          maxItems: 200
        confirmed:
          type: boolean
          default: true
        unsure:
          type: boolean
          default: false
        note:
          type: string
          default: ''
          maxLength: 1000
        tags:
          type: array
          items:
            type: integer
            maximum: 2147483647
            minimum: 1
          description: Absent if it has none.
          maxItems: 100
      required:
      - entities
      - span
    Edit:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        tab:
          type: string
          description: Names the writer. Its own earlier writes never count as a conflict.
          maxLength: 64
        sequence:
          type: integer
          maximum: 2147483647
          minimum: 0
          description: Rises with each write of a tab. One that comes after a higher
            one does nothing.
        active_seconds:
          type: number
          format: double
          minimum: 0
          description: Time spent since the last acknowledged write.
        seconds_before:
          type: number
          format: double
          minimum: 0
          description: The answer's time as of that write. With it, a repeated request
            adds nothing.
        text_version:
          type: integer
          maximum: 2147483647
          minimum: 0
          description: Of the text that this is about, even if that has been corrected
            since. By default, the one that came with the answer when it was last
            fetched.
        content:
          $ref: '#/components/schemas/Draft'
        revision:
          type: integer
          maximum: 2147483647
          minimum: 0
          description: The last one seen; an older one gives 409.
      required:
      - content
      - revision
    EditableLine:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        speakers:
          type: array
          items:
            type: string
        text:
          type: string
        direction:
          type: boolean
      required:
      - direction
      - speakers
      - text
    EditableText:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        scene:
          $ref: '#/components/schemas/SceneHeading'
        text_version:
          type: integer
        lines:
          type: array
          items:
            $ref: '#/components/schemas/EditableLine'
        names:
          type: array
          items:
            type: string
          description: 'Who could be a speaker: the scene''s own first.'
      required:
      - lines
      - names
      - scene
      - text_version
    Effects:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        lines:
          type: array
          items:
            type: string
          description: What it affects, in plain sentences.
        counts:
          type: object
          additionalProperties:
            type: integer
      required:
      - counts
      - lines
    Ended:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        ending:
          allOf:
          - $ref: '#/components/schemas/Ending'
          nullable: true
          description: Null while a scene is waiting.
      required:
      - ending
    Ending:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        outcome:
          enum:
          - finished
          - screened_out
          - no_work
          type: string
          x-spec-enum-id: 55c919ed2876bc7c
        code:
          type: string
        return_url:
          type: string
          description: Empty if the study has none.
      required:
      - code
      - outcome
      - return_url
    Entered:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        project:
          allOf:
          - $ref: '#/components/schemas/ProjectName'
          nullable: true
          description: Null unless they are signed in now.
        tutorial:
          type: boolean
          description: It comes before their next scene.
        ending:
          allOf:
          - $ref: '#/components/schemas/Ending'
          nullable: true
      required:
      - ending
      - project
      - tutorial
    Entity:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        id:
          type: integer
        name:
          type: string
        kind:
          enum:
          - primary
          - secondary
          - generic
          - general
          - other
          - all
          type: string
          x-spec-enum-id: 4ed087a1732243ae
        aliases:
          type: array
          items:
            type: string
        description:
          type: string
        group:
          type: boolean
          description: Several people under one name.
        members:
          type: array
          items:
            type: integer
            maximum: 2147483647
            minimum: -2147483647
          description: Those who are known to belong to a group.
        all_known:
          type: boolean
          description: A group has no other members.
        colour:
          type: integer
          nullable: true
          description: Which of the pages' colours they have, where it is free.
      required:
      - aliases
      - all_known
      - colour
      - description
      - group
      - id
      - kind
      - members
      - name
    EpisodeSummary:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        episode:
          type: string
        scenes:
          type: integer
        complete:
          type: integer
        train:
          type: integer
        dev:
          type: integer
        test:
          type: integer
      required:
      - complete
      - dev
      - episode
      - scenes
      - test
      - train
    EpisodeUsage:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        scenes:
          type: integer
        mentions:
          type: integer
          description: Labels, less those that wait for an audit.
        utterances:
          type: integer
        episode:
          type: string
      required:
      - episode
      - mentions
      - scenes
      - utterances
    Error:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        error:
          $ref: '#/components/schemas/Problem'
      required:
      - error
    Estimates:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        items:
          type: integer
        observed:
          type: number
          format: double
          nullable: true
        kappa:
          type: number
          format: double
          nullable: true
        alpha_masi:
          type: number
          format: double
          nullable: true
        reason:
          type: string
          nullable: true
          description: Why a figure is null.
        intervals:
          allOf:
          - $ref: '#/components/schemas/Intervals'
          description: Null where too few scenes have such items.
      required:
      - alpha_masi
      - intervals
      - items
      - kappa
      - observed
      - reason
    EstimatesByKind:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        all:
          $ref: '#/components/schemas/Estimates'
        singular:
          $ref: '#/components/schemas/Estimates'
        plural:
          $ref: '#/components/schemas/Estimates'
      required:
      - all
      - plural
      - singular
    EstimatesInPeriod:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        all:
          $ref: '#/components/schemas/Estimates'
        singular:
          $ref: '#/components/schemas/Estimates'
        plural:
          $ref: '#/components/schemas/Estimates'
        scenes:
          type: integer
        start:
          type: string
          format: date-time
      required:
      - all
      - plural
      - scenes
      - singular
      - start
    EstimatesOfScenes:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        all:
          $ref: '#/components/schemas/Estimates'
        singular:
          $ref: '#/components/schemas/Estimates'
        plural:
          $ref: '#/components/schemas/Estimates'
        scenes:
          type: integer
      required:
      - all
      - plural
      - scenes
      - singular
    EstimatesOfVersion:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        all:
          $ref: '#/components/schemas/Estimates'
        singular:
          $ref: '#/components/schemas/Estimates'
        plural:
          $ref: '#/components/schemas/Estimates'
        scenes:
          type: integer
        version:
          type: integer
      required:
      - all
      - plural
      - scenes
      - singular
      - version
    Example:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        scene:
          $ref: '#/components/schemas/SceneHeading'
        span:
          type: array
          items:
            type: integer
            maximum: 2147483647
            minimum: 0
          description: '[utterance, sentence, begin, end]: indexes from 0, the end
            exclusive.'
          maxItems: 4
          minItems: 4
        speakers:
          type: array
          items:
            type: string
        before:
          type: string
        words:
          type: string
        after:
          type: string
        label:
          type: array
          items:
            type: string
        predicted:
          type: array
          items:
            type: string
        confidence:
          type: number
          format: double
      required:
      - after
      - before
      - confidence
      - label
      - predicted
      - scene
      - span
      - speakers
      - words
    ExclusionEffect:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        answers:
          type: integer
        scenes:
          type: integer
          description: Those that would lose a counted answer.
        complete:
          type: integer
          description: How many of them are complete now.
        short:
          type: integer
          description: How many of them would need another annotator.
        checks:
          type: integer
          description: How many of them are check scenes.
        decisions:
          type: integer
          description: Experts' decisions in force there. All stay.
      required:
      - answers
      - checks
      - complete
      - decisions
      - scenes
      - short
    Fault:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        speakers:
          type: array
          items:
            type: string
        text:
          type: string
        id:
          type: integer
        scene:
          $ref: '#/components/schemas/SceneHeading'
        text_version:
          type: integer
        utterance:
          type: integer
          nullable: true
          description: Null if the line is gone.
        note:
          type: string
        created_at:
          type: string
          format: date-time
      required:
      - created_at
      - id
      - note
      - scene
      - speakers
      - text
      - text_version
      - utterance
    Feedback:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        scene:
          $ref: '#/components/schemas/SceneText'
        speakers:
          type: array
          items:
            type: array
            items:
              type: string
          description: The names, for each line.
        differences:
          type: array
          items:
            $ref: '#/components/schemas/FeedbackDifference'
          description: In reading order.
      required:
      - differences
      - scene
      - speakers
    FeedbackDifference:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        span:
          type: array
          items:
            type: integer
            maximum: 2147483647
            minimum: 0
          description: '[utterance, sentence, begin, end]: indexes from 0, the end
            exclusive.'
          maxItems: 4
          minItems: 4
        mine:
          type: array
          items:
            type: string
          description: Whom I chose. Empty if I left it unmarked.
        settled:
          type: array
          items:
            type: string
          description: The label. Empty for no mention.
        only_tags:
          type: boolean
          description: Both mean the same people.
        my_tags:
          type: array
          items:
            type: string
        settled_tags:
          type: array
          items:
            type: string
        note:
          type: string
          description: The expert's.
      required:
      - mine
      - my_tags
      - note
      - only_tags
      - settled
      - settled_tags
      - span
    FeedbackSummary:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        id:
          type: integer
          description: The answer's.
        scene:
          $ref: '#/components/schemas/SceneHeading'
        submitted_at:
          type: string
          format: date-time
        seen:
          type: boolean
        locks:
          type: boolean
          description: Opening it ends my right to revise the scene.
      required:
      - id
      - locks
      - scene
      - seen
      - submitted_at
    Figures:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        items:
          type: integer
        observed:
          type: number
          format: double
          nullable: true
        kappa:
          type: number
          format: double
          nullable: true
        alpha_masi:
          type: number
          format: double
          nullable: true
        reason:
          type: string
          nullable: true
          description: Why a figure is null.
      required:
      - alpha_masi
      - items
      - kappa
      - observed
      - reason
    FiguresByKind:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        all:
          $ref: '#/components/schemas/Figures'
        singular:
          $ref: '#/components/schemas/Figures'
        plural:
          $ref: '#/components/schemas/Figures'
      required:
      - all
      - plural
      - singular
    FileChange:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        line:
          type: integer
          description: 'In the stored scene, from 1. 0: its title.'
        what:
          type: string
          readOnly: true
          description: Such as “another speaker”.
        before:
          type: array
          items:
            $ref: '#/components/schemas/ChangedLine'
        after:
          type: array
          items:
            $ref: '#/components/schemas/ChangedLine'
        conflict:
          type: string
          description: An id, if `before` was corrected in the app.
        chosen:
          enum:
          - file
          - app
          - null
          type: string
          x-spec-enum-id: 7bc72685f5e7d5ca
          nullable: true
      required:
      - after
      - before
      - chosen
      - conflict
      - line
      - what
    FileChoices:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        format:
          enum:
          - transcript
          - prose
          - table
          - vtt
          - srt
          - ass
          - sbv
          - tei
          - fountain
          - chat
          - elan
          - turns
          - json
          - conll
          - semeval
          - entities
          - corefud
          - jsonlines
          - cast
          - archive
          - csv
          - tsv
          - xlsx
          - webvtt
          - conllu
          - text
          - txt
          - screenplay
          - auto
          - jsonl
          - ssa
          - cha
          - eaf
          - ''
          type: string
          x-spec-enum-id: c5a81c8c6228f263
        encoding:
          type: string
          maxLength: 40
        columns:
          type: object
          additionalProperties:
            type: string
          description: A heading or a number from 1, for speaker, text, scene and
            episode.
        speaker_mark:
          enum:
          - colon
          - above
          - full_stop
          - dash
          - space
          - time
          - brackets
          - quote
          - none
          - ''
          type: string
          x-spec-enum-id: fae6dc6a02fa6d46
          description: In plain text.
        unmarked:
          enum:
          - direction
          - speech
          - nobody
          - ''
          type: string
          x-spec-enum-id: e326bc3776f4a9fa
          description: What a paragraph without a name is, in plain text.
        first_line:
          type: integer
          minimum: 0
          description: Of the work.
        last_line:
          type: integer
          minimum: 0
        rules:
          type: array
          items:
            $ref: '#/components/schemas/LineRule'
          maxItems: 2000
    FileDifferences:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        scenes:
          type: array
          items:
            $ref: '#/components/schemas/ChangedScene'
        needs_update:
          type: boolean
          description: False if it is only read differently.
        open_conflicts:
          type: integer
        digest:
          type: string
          description: For `choices.previewed`.
      required:
      - digest
      - needs_update
      - open_conflicts
      - scenes
    Flag:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        answer:
          type: string
        note:
          type: string
        open:
          type: boolean
          description: No expert has decided on the span since.
      required:
      - answer
      - note
      - open
    FlaggedLine:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        speakers:
          type: array
          items:
            type: string
        before:
          type: string
        words:
          type: string
        after:
          type: string
      required:
      - after
      - before
      - speakers
      - words
    FollowedSpan:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        span:
          type: array
          items:
            type: integer
            maximum: 2147483647
            minimum: 0
          nullable: true
          description: '[utterance, sentence, begin, end]: indexes from 0, the end
            exclusive.'
          maxItems: 4
          minItems: 4
        recheck:
          enum:
          - speaker
          - addressee
          - words
          - new
          - null
          type: string
          x-spec-enum-id: 2244791307b65f92
          nullable: true
          description: Why a correction of the text has put it in doubt. A decision
            ends that.
      required:
      - recheck
      - span
    FollowedSpans:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        text_version:
          type: integer
        spans:
          type: array
          items:
            $ref: '#/components/schemas/FollowedSpan'
          description: In the order asked. Null if the words are gone.
      required:
      - spans
      - text_version
    Found:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        scene:
          $ref: '#/components/schemas/SceneHeading'
        state:
          enum:
          - open
          - disputed
          - complete
          type: string
          x-spec-enum-id: 684b67a22570a5dc
        span:
          type: array
          items:
            type: integer
            maximum: 2147483647
            minimum: 0
          description: '[utterance, sentence, begin, end]: indexes from 0, the end
            exclusive.'
          maxItems: 4
          minItems: 4
        speakers:
          type: array
          items:
            type: string
        before:
          type: string
        words:
          type: string
        after:
          type: string
        label:
          type: array
          items:
            type: string
          description: Empty if disputed, or no mention.
        how:
          enum:
          - agreed
          - union
          - majority
          - expert
          - imported
          - single
          - model
          - disputed
          type: string
          x-spec-enum-id: 9cdd6f0ec30f8b54
        answers:
          type: array
          items:
            type: array
            items:
              type: string
          description: Of a disagreement, in no order; empty if unmarked.
        groups:
          type: array
          items:
            type: string
          description: Which names in `label` and `answers` are groups.
        through:
          type: array
          items:
            type: string
          description: The label's groups that hold the `entity` sought, unless it
            names them itself.
        tags:
          type: array
          items:
            type: string
          description: The label's.
      required:
      - after
      - answers
      - before
      - groups
      - how
      - label
      - scene
      - span
      - speakers
      - state
      - tags
      - through
      - words
    GenericGroup:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        scenes:
          type: integer
        mentions:
          type: integer
          description: Labels, less those that wait for an audit.
        utterances:
          type: integer
        name:
          type: string
        group:
          type: boolean
          description: Groups and people of one name are listed apart.
        ids:
          type: array
          items:
            type: integer
            maximum: 2147483647
            minimum: -2147483647
        match:
          allOf:
          - $ref: '#/components/schemas/Namesake'
          nullable: true
          description: The cast member with this name or alias.
      required:
      - group
      - ids
      - match
      - mentions
      - name
      - scenes
      - utterances
    GenericPerson:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        id:
          type: integer
        name:
          type: string
        group:
          type: boolean
        scene:
          $ref: '#/components/schemas/SceneHeading'
        span:
          type: array
          items:
            type: integer
            maximum: 2147483647
            minimum: -2147483647
          nullable: true
          description: Null if `before` is a line that they speak.
        before:
          type: string
        words:
          type: string
        after:
          type: string
        others:
          type: array
          items:
            $ref: '#/components/schemas/Namesake'
          description: GENERIC people of that scene, to merge them into.
      required:
      - after
      - before
      - group
      - id
      - name
      - others
      - scene
      - span
      - words
    GroupChange:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        id:
          type: integer
        name:
          type: string
        scene:
          allOf:
          - $ref: '#/components/schemas/SceneHeading'
          nullable: true
          description: Null for one of the cast.
        before:
          type: string
          description: In words.
        after:
          type: string
        latest:
          type: boolean
          description: Only a group's latest change can be undone.
        created_at:
          type: string
          format: date-time
      required:
      - after
      - before
      - created_at
      - id
      - latest
      - name
      - scene
    GroupEdit:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        preview:
          type: boolean
          description: True only says what it would affect.
        members:
          type: array
          items:
            type: integer
            maximum: 2147483647
            minimum: 1
          maxItems: 200
        all_known:
          type: boolean
          default: false
          description: It has no other members.
        group:
          type: boolean
          default: true
          description: False makes it one person.
      required:
      - preview
    Guidelines:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        markdown:
          type: string
        html:
          type: string
        version:
          type: integer
        first_kept:
          type: integer
          description: The texts of earlier versions were not kept.
        read:
          type: integer
          nullable: true
          description: The version that I last read.
      required:
      - first_kept
      - html
      - markdown
      - read
      - version
    GuidelinesComparison:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        old:
          type: integer
        new:
          type: integer
          nullable: true
          description: Null for a text that is not saved.
        passages:
          type: array
          items:
            $ref: '#/components/schemas/ComparedPassage'
          description: The paragraphs that differ.
        shortened:
          type: boolean
          description: More differ than are listed.
        whole_html:
          type: string
          nullable: true
          description: All of the new text, if the old one was not kept.
      required:
      - new
      - old
      - passages
      - shortened
      - whole_html
    GuidelinesText:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        markdown:
          type: string
        html:
          type: string
        version:
          type: integer
      required:
      - html
      - markdown
      - version
    GuidelinesVersion:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        version:
          type: integer
        kept:
          type: boolean
          description: Its text can be read.
        summary:
          type: string
          description: What made it; empty for an admin's edit.
        by:
          type: string
          nullable: true
          description: Null for annotators, and if unknown.
        saved_at:
          type: string
          format: date-time
          nullable: true
          description: Null if unknown.
      required:
      - by
      - kept
      - saved_at
      - summary
      - version
    Health:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        ok:
          type: boolean
      required:
      - ok
    HistoryEntry:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        id:
          type: integer
        created_at:
          type: string
          format: date-time
        username:
          type: string
          nullable: true
          description: Null for Dramatis itself, or a command.
        topic:
          enum:
          - settings
          - members
          - crowd
          - decisions
          - scenes
          - corrections
          - cast
          - imports
          - models
          type: string
          x-spec-enum-id: 4e3e0da10da0f130
        text:
          type: string
        scene:
          allOf:
          - $ref: '#/components/schemas/SceneHeading'
          nullable: true
      required:
      - created_at
      - id
      - scene
      - text
      - topic
      - username
    Hit:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        scene:
          $ref: '#/components/schemas/SceneHeading'
        utterance:
          type: integer
          description: The line's index, from 0.
        speakers:
          type: array
          items:
            type: string
        before:
          type: string
        words:
          type: string
        after:
          type: string
      required:
      - after
      - before
      - scene
      - speakers
      - utterance
      - words
    ImportChoices:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        files:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/FileChoices'
          description: By file name.
        every_file:
          allOf:
          - $ref: '#/components/schemas/FileChoices'
          description: For those that `files` does not name.
        bracketed_speech:
          type: boolean
          description: Text in brackets is speech, not a stage direction.
        merges:
          type: object
          additionalProperties:
            type: string
            maxLength: 200
          description: Each name, and the one it stands for.
        scene_only:
          type: array
          items:
            type: string
          description: Names that stay out of the cast.
        not_speakers:
          type: array
          items:
            type: string
          description: Labels that name nobody, such as CUT TO.
        as_new:
          type: boolean
          description: Imports text even if the project has its words already.
        separate_casts:
          type: boolean
          description: Each file is a work with a cast of its own.
        update:
          type: boolean
          description: Applies the differences from stored scenes as corrections.
        conflicts:
          type: object
          additionalProperties:
            enum:
            - file
            - app
            type: string
            x-spec-enum-id: 7bc72685f5e7d5ca
          description: Which holds where the file and the app disagree, by the preview's
            `conflict`.
        prefer:
          enum:
          - file
          - app
          type: string
          x-spec-enum-id: 7bc72685f5e7d5ca
          description: In all other conflicts.
        previewed:
          type: string
          description: The `digest` of the preview's differences. If they have changed,
            it is refused.
          maxLength: 64
    ImportPreview:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        files:
          type: array
          items:
            $ref: '#/components/schemas/PreviewFile'
        counts:
          $ref: '#/components/schemas/PreviewCounts'
        known_scenes:
          type: integer
          description: Those that the project already has.
        new_scenes:
          type: integer
        recognised_scenes:
          type: integer
          description: Known ones with other stored ids.
        warnings:
          type: array
          items:
            type: string
          description: The doubts about all files.
        several_casts:
          type: boolean
          description: '`separate_casts` would make a difference.'
        shared_names:
          type: array
          items:
            type: string
          description: Those in several files, or in a file and in the cast.
        speakers:
          type: array
          items:
            $ref: '#/components/schemas/PreviewSpeaker'
          description: Before any merges.
        look_alikes:
          type: array
          items:
            type: array
            items:
              type: string
          description: Each has its best name first.
        excerpts:
          type: array
          items:
            $ref: '#/components/schemas/PreviewScene'
        differences:
          allOf:
          - $ref: '#/components/schemas/FileDifferences'
          description: From the stored scenes.
        effects:
          allOf:
          - $ref: '#/components/schemas/Effects'
          description: Of applying them.
        remarks:
          type: array
          items:
            type: string
          description: What stays as it is, such as scenes that the files lack.
        groups:
          type: array
          items:
            type: string
          description: A sentence for each group that it adds or changes.
        group_effects:
          type: array
          items:
            type: string
          description: What that does to labels.
        new_tags:
          type: array
          items:
            type: string
          description: The tags that it adds to the project.
        predictions:
          allOf:
          - $ref: '#/components/schemas/PreviewPredictions'
          nullable: true
          description: In the mode `suggestions`.
        like_suggestions:
          type: boolean
          description: 'In other modes: the files are a model''s labels for scenes
            that are here.'
        archive:
          type: string
          description: What a project file holds.
        problem:
          type: string
          description: Why it would be refused; empty if it would not.
        language:
          $ref: '#/components/schemas/PreviewLanguage'
        languages:
          type: array
          items:
            $ref: '#/components/schemas/LanguageName'
          readOnly: true
          description: Those that have word lists.
      required:
      - archive
      - counts
      - differences
      - effects
      - excerpts
      - files
      - group_effects
      - groups
      - known_scenes
      - language
      - languages
      - like_suggestions
      - look_alikes
      - new_scenes
      - new_tags
      - predictions
      - problem
      - recognised_scenes
      - remarks
      - several_casts
      - shared_names
      - speakers
      - warnings
    Inbox:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        replies:
          type: integer
          description: My threads with a reply that I have not opened.
        messages:
          type: integer
          description: Admins' messages that I have not opened.
        answered:
          type: array
          items:
            type: integer
            maximum: 2147483647
            minimum: -2147483647
          description: 'For an admin: the members whose answer is unread.'
        has_messages:
          type: boolean
          description: I have had a reply or a message.
        feedback:
          type: boolean
          description: Feedback is on for me.
      required:
      - answered
      - feedback
      - has_messages
      - messages
      - replies
    InsertedWords:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        place:
          type: string
          description: A scene, or a file whose reading choices quote them.
        words:
          type: array
          items:
            type: string
      required:
      - place
      - words
    Intervals:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        observed:
          type: array
          items:
            type: number
            format: double
          nullable: true
          description: '[low, high], at 95%.'
        kappa:
          type: array
          items:
            type: number
            format: double
          nullable: true
          description: '[low, high], at 95%.'
        alpha_masi:
          type: array
          items:
            type: number
            format: double
          nullable: true
          description: '[low, high], at 95%.'
      required:
      - alpha_masi
      - kappa
      - observed
    Invitation:
      type: object
      properties:
        id:
          type: integer
          readOnly: true
        note:
          type: string
          readOnly: true
        role:
          enum:
          - annotator
          - expert
          - admin
          type: string
          x-spec-enum-id: 319fdb1960089c26
          readOnly: true
        created_at:
          type: string
          format: date-time
          readOnly: true
        expires_at:
          type: string
          format: date-time
          readOnly: true
        max_uses:
          type: integer
          readOnly: true
        uses:
          type: integer
          readOnly: true
        state:
          enum:
          - open
          - revoked
          - expired
          - used_up
          type: string
          x-spec-enum-id: 111f8a991873e735
          readOnly: true
      required:
      - created_at
      - expires_at
      - id
      - max_uses
      - note
      - role
      - state
      - uses
    Invited:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        project:
          $ref: '#/components/schemas/ProjectName'
        role:
          enum:
          - annotator
          - expert
          - admin
          type: string
          x-spec-enum-id: bb5f9c123420a42d
        joined:
          type: boolean
          description: The caller has this role already.
      required:
      - joined
      - project
      - role
    IssuedInvitation:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        link:
          type: string
          description: A path on this site, shown this once.
        invitation:
          $ref: '#/components/schemas/Invitation'
      required:
      - invitation
      - link
    IssuedLink:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        link:
          type: string
          description: A path on this site, shown this once.
      required:
      - link
    Item:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        span:
          type: array
          items:
            type: integer
            maximum: 2147483647
            minimum: 0
          description: '[utterance, sentence, begin, end]: indexes from 0, the end
            exclusive.'
          maxItems: 4
          minItems: 4
        entities:
          type: array
          items:
            type: integer
            maximum: 2147483647
            minimum: -2147483647
          nullable: true
          description: 'The label: empty for no mention, null if unsettled or hidden.'
        how:
          enum:
          - agreed
          - union
          - majority
          - expert
          - imported
          - single
          - model
          - null
          type: string
          x-spec-enum-id: a39f643823383209
          nullable: true
        dispute:
          allOf:
          - $ref: '#/components/schemas/Dispute'
          nullable: true
          description: It is open while `how` is null.
        audit:
          enum:
          - pending
          - done
          - null
          type: string
          x-spec-enum-id: 3f21b72494175ddd
          nullable: true
          description: While pending, the label and the answers are hidden until a
            decision is made.
        answers:
          type: array
          items:
            type: array
            items:
              type: integer
              maximum: 2147483647
              minimum: -2147483647
          description: Empty sets are unmarked.
        not_asked:
          type: array
          items:
            type: string
          description: The letters of the partial answers that abstain here.
        model:
          allOf:
          - $ref: '#/components/schemas/ModelSet'
          nullable: true
          description: The checking model's, where it has a say.
        tags:
          type: array
          items:
            type: integer
            maximum: 2147483647
            minimum: 1
          description: Those that the label carries, or will once it is settled.
          maxItems: 100
        tags_decided:
          type: boolean
          description: An expert chose them.
        answers_tags:
          type: array
          items:
            type: array
            items:
              type: integer
              maximum: 2147483647
              minimum: 1
            maxItems: 100
          description: Each answer's. Empty if none has any.
        flags:
          type: array
          items:
            $ref: '#/components/schemas/Flag'
        threads:
          type: array
          items:
            $ref: '#/components/schemas/ReviewThread'
        recheck:
          enum:
          - speaker
          - addressee
          - words
          - new
          - null
          type: string
          x-spec-enum-id: 2244791307b65f92
          nullable: true
          description: Why a correction of the text has put it in doubt. A decision
            ends that.
        note:
          type: string
        by:
          type: string
          nullable: true
          description: The expert whose decision stands.
        replaced:
          allOf:
          - $ref: '#/components/schemas/Replaced'
          nullable: true
          description: My decision, if another expert replaced it.
      required:
      - answers
      - answers_tags
      - audit
      - by
      - dispute
      - entities
      - flags
      - how
      - model
      - not_asked
      - note
      - recheck
      - replaced
      - span
      - tags
      - tags_decided
      - threads
    Job:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        id:
          type: integer
        kind:
          type: string
        state:
          enum:
          - queued
          - running
          - done
          - failed
          - cancelled
          type: string
          x-spec-enum-id: d0f8882160c32251
        progress:
          type: number
          format: double
          description: From 0 to 1.
        message:
          type: string
          description: The current step, the outcome or what went wrong.
        result:
          type: object
          additionalProperties: {}
        created_at:
          type: string
          format: date-time
        started_at:
          type: string
          format: date-time
          nullable: true
        finished_at:
          type: string
          format: date-time
          nullable: true
        no_worker:
          type: boolean
          description: It is unfinished, and no worker is running.
        cancellable:
          type: boolean
          description: It can still be cancelled.
      required:
      - cancellable
      - created_at
      - finished_at
      - id
      - kind
      - message
      - no_worker
      - progress
      - result
      - started_at
      - state
    Labelling:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        job:
          $ref: '#/components/schemas/Job'
        names:
          type: array
          items:
            type: string
          description: Of the files.
        expires_at:
          type: string
          format: date-time
        result:
          allOf:
          - $ref: '#/components/schemas/LabellingResult'
          nullable: true
          description: Once the job is done.
      required:
      - expires_at
      - job
      - names
      - result
    LabellingResult:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        model:
          type: string
        language:
          type: string
        scenes:
          type: integer
        mentions:
          type: integer
        unsure:
          type: integer
        warnings:
          type: array
          items:
            type: string
          description: Reasons to distrust the result.
        notes:
          type: array
          items:
            type: string
      required:
      - language
      - mentions
      - model
      - notes
      - scenes
      - unsure
      - warnings
    LanguageName:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        code:
          type: string
        name:
          type: string
      required:
      - code
      - name
    Line:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        speakers:
          type: array
          items:
            type: string
        text:
          type: string
      required:
      - speakers
      - text
    LineRule:
      type: object
      description: What one line is, or all lines like it. Give one of `line`, `starts`
        and `like`.
      properties:
        role:
          enum:
          - speech
          - heading
          - direction
          - continuation
          - left_out
          type: string
          x-spec-enum-id: c529983531813e97
        line:
          type: integer
          maximum: 2147483647
          minimum: 1
        starts:
          type: string
          description: Their first words.
          maxLength: 200
        like:
          type: string
          description: An example of their indent, letter case and punctuation.
          maxLength: 300
        speaker:
          type: string
          description: Who says it, where the line does not open with a name.
          maxLength: 200
      required:
      - role
    Link:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        purpose:
          enum:
          - first_admin
          - password
          - demo
          type: string
          x-spec-enum-id: 8e6682141247037e
        username:
          type: string
          nullable: true
      required:
      - purpose
      - username
    LinkSecret:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        secret:
          type: string
          maxLength: 100
      required:
      - secret
    LinkUse:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        secret:
          type: string
          maxLength: 100
        username:
          type: string
          description: The first admin's.
          maxLength: 150
        password:
          type: string
          description: Not needed for a demo link.
          maxLength: 1000
      required:
      - secret
    LinksByKind:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        primary:
          type: integer
        secondary:
          type: integer
        generic:
          type: integer
        general:
          type: integer
        other:
          type: integer
        all:
          type: integer
          description: The “#ALL#” of some corpora.
      required:
      - all
      - general
      - generic
      - other
      - primary
      - secondary
    LlmEstimate:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        scenes:
          type: integer
        tokens:
          type: integer
      required:
      - scenes
      - tokens
    LlmLimit:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        token_limit:
          type: integer
          maximum: 1000000000000
          minimum: 0
          format: int64
          description: For the project, in all.
      required:
      - token_limit
    LlmMention:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        span:
          type: array
          items:
            type: integer
            maximum: 2147483647
            minimum: 0
          description: '[utterance, sentence, begin, end]: indexes from 0, the end
            exclusive.'
          maxItems: 4
          minItems: 4
        speakers:
          type: array
          items:
            type: string
        before:
          type: string
        words:
          type: string
        after:
          type: string
        entities:
          type: array
          items:
            type: string
        sure:
          type: boolean
      required:
      - after
      - before
      - entities
      - span
      - speakers
      - sure
      - words
    LlmRate:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        mentions:
          type: integer
          description: Those that settled labels can judge.
        right:
          type: integer
        confidence:
          type: number
          format: double
          description: What its suggestions get.
      required:
      - confidence
      - mentions
      - right
    LlmScenes:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        labelled:
          type: integer
        failed:
          type: integer
          description: They keep their earlier suggestions.
        new:
          type: integer
          description: Worth sending, and not sent yet.
        held_out:
          type: integer
          description: Of the new ones, the settled dev scenes.
      required:
      - failed
      - held_out
      - labelled
      - new
    LlmSending:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        scenes:
          enum:
          - new
          - held_out
          - failed
          - again
          type: string
          x-spec-enum-id: 99c4b29b2adf361f
          description: 'By default `new`: those not sent yet. `held_out`: of those,
            the settled dev scenes. `failed`: those without a usable reply. `again`:
            all, paying once more.'
        token_limit:
          type: integer
          maximum: 1000000000000
          minimum: 0
          format: int64
          description: For the project, in all.
    LlmServer:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        address:
          type: string
          description: As http://localhost:11434/v1.
          maxLength: 500
        model:
          type: string
          maxLength: 200
        key:
          type: string
          description: Never sent back. Leave it out to keep the stored one, for the
            same address.
          maxLength: 4000
        context:
          type: integer
          maximum: 2147483647
          minimum: 0
          description: In tokens; 0 if unknown.
        timeout:
          type: integer
          maximum: 3600
          minimum: 1
          description: Seconds for one request.
        parallel:
          type: integer
          maximum: 32
          minimum: 1
          description: Requests at a time.
      required:
      - address
      - model
    LlmStatus:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        'on':
          type: boolean
          description: False with an address if the key's file is gone.
        address:
          type: string
        model:
          type: string
        has_key:
          type: boolean
        saved_at:
          type: string
          format: date-time
          nullable: true
          description: Of these settings and the key.
        context:
          type: integer
        timeout:
          type: integer
        parallel:
          type: integer
        tried:
          type: boolean
          description: Until then, nothing else can be sent.
        try_on:
          allOf:
          - $ref: '#/components/schemas/SceneHeading'
          nullable: true
          description: The scene that a try would send.
        tried_on:
          allOf:
          - $ref: '#/components/schemas/SceneHeading'
          nullable: true
          description: The one whose result is kept.
        number:
          type: integer
          nullable: true
          description: Among the model versions.
        tokens:
          type: integer
          description: Used so far.
        token_limit:
          type: integer
        at_limit:
          type: boolean
          description: A job goes on when the limit is raised.
        scenes:
          $ref: '#/components/schemas/LlmScenes'
        sure:
          $ref: '#/components/schemas/LlmRate'
        not_sure:
          $ref: '#/components/schemas/LlmRate'
      required:
      - address
      - at_limit
      - context
      - has_key
      - model
      - not_sure
      - number
      - 'on'
      - parallel
      - saved_at
      - scenes
      - sure
      - timeout
      - token_limit
      - tokens
      - tried
      - tried_on
      - try_on
    LlmTrial:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        scene:
          $ref: '#/components/schemas/SceneHeading'
        tokens:
          type: integer
        mentions:
          type: array
          items:
            $ref: '#/components/schemas/LlmMention'
      required:
      - mentions
      - scene
      - tokens
    Markdown:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        markdown:
          type: string
          maxLength: 200000
      required:
      - markdown
    Measured:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        value:
          type: number
          format: double
          nullable: true
          description: Null without a sample.
        hits:
          type: integer
        total:
          type: integer
          description: The sample's size.
      required:
      - hits
      - total
      - value
    MeasuredHere:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        speed:
          type: boolean
          description: Otherwise `seconds_per_mention` is a guess.
        disputes:
          type: boolean
          description: Otherwise their rate is from a simulation.
        disputes_with_model:
          type: boolean
        open_share:
          type: boolean
      required:
      - disputes
      - disputes_with_model
      - open_share
      - speed
    Member:
      type: object
      properties:
        id:
          type: integer
          readOnly: true
        username:
          type: string
          readOnly: true
        guest:
          type: boolean
          readOnly: true
        pseudonym:
          type: string
          readOnly: true
        role:
          enum:
          - annotator
          - expert
          - admin
          type: string
          x-spec-enum-id: 319fdb1960089c26
        paused:
          type: boolean
          description: Gets no scenes for now.
        quota:
          type: integer
          maximum: 1000000
          minimum: 0
          nullable: true
          description: The most scenes they may submit.
      required:
      - guest
      - id
      - pseudonym
      - role
      - username
    Membership:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        group:
          type: boolean
        members:
          type: array
          items:
            $ref: '#/components/schemas/NamedEntity'
        all_known:
          type: boolean
        work:
          type: string
          nullable: true
          description: Whose cast may join. Null is all.
        people:
          type: array
          items:
            $ref: '#/components/schemas/NamedEntity'
          description: The GENERIC people of its scene who may join.
      required:
      - all_known
      - group
      - members
      - people
      - work
    Mention:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        span:
          type: array
          items:
            type: integer
            maximum: 2147483647
            minimum: 0
          description: '[utterance, sentence, begin, end]: indexes from 0, the end
            exclusive.'
          maxItems: 4
          minItems: 4
        entities:
          type: array
          items:
            type: integer
            maximum: 2147483647
            minimum: -2147483647
          maxItems: 200
      required:
      - entities
      - span
    Merge:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        preview:
          type: boolean
          description: True only says what it would affect.
        entities:
          type: array
          items:
            type: integer
            maximum: 2147483647
            minimum: 1
          maxItems: 10000
          minItems: 1
        into:
          type: integer
          maximum: 2147483647
          minimum: 1
      required:
      - entities
      - into
      - preview
    MergedGroup:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        name:
          type: string
        generic:
          type: boolean
        group:
          type: boolean
        into:
          type: string
        ids:
          type: array
          items:
            type: integer
            maximum: 2147483647
            minimum: -2147483647
      required:
      - generic
      - group
      - ids
      - into
      - name
    Message:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        kind:
          enum:
          - annotator
          - expert
          - decision
          - admin
          type: string
          x-spec-enum-id: 0b9e589a705841cc
          description: Who wrote it. A decision's text is its note.
        text:
          type: string
        created_at:
          type: string
          format: date-time
      required:
      - created_at
      - kind
      - text
    MistakeGroup:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        name:
          type: string
        mentions:
          type: integer
        wrong:
          type: integer
        examples:
          type: array
          items:
            $ref: '#/components/schemas/Example'
      required:
      - examples
      - mentions
      - name
      - wrong
    ModelLabel:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        span:
          type: array
          items:
            type: integer
            maximum: 2147483647
            minimum: 0
          description: '[utterance, sentence, begin, end]: indexes from 0, the end
            exclusive.'
          maxItems: 4
          minItems: 4
        start:
          type: integer
          description: In the line's `text`, in code points.
        end:
          type: integer
        names:
          type: array
          items:
            type: string
        confidence:
          type: number
          format: double
        unsure:
          type: boolean
          description: Its confidence is under 0.5.
      required:
      - confidence
      - end
      - names
      - span
      - start
      - unsure
    ModelLabelledLine:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        speakers:
          type: array
          items:
            type: string
        text:
          type: string
        direction:
          type: boolean
          description: All of it is a stage direction.
        inline_directions:
          type: array
          items:
            type: array
            items:
              type: integer
              maximum: 2147483647
              minimum: -2147483647
          description: The [start, end] of each one inside a speech.
        labels:
          type: array
          items:
            $ref: '#/components/schemas/ModelLabel'
      required:
      - direction
      - inline_directions
      - labels
      - speakers
      - text
    ModelLabelledScene:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        key:
          type: string
        episode:
          type: string
        title:
          type: string
        lines:
          type: array
          items:
            $ref: '#/components/schemas/ModelLabelledLine'
      required:
      - episode
      - key
      - lines
      - title
    ModelSet:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        entities:
          type: array
          items:
            type: integer
            maximum: 2147483647
            minimum: -2147483647
        others:
          type: array
          items:
            type: string
          description: Those whom it names, and whom no answer or cast has.
      required:
      - entities
      - others
    ModelUpload:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        file:
          type: string
          format: uri
          description: As a model's download gave it.
      required:
      - file
    MyLabelling:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        labelling:
          allOf:
          - $ref: '#/components/schemas/Labelling'
          nullable: true
      required:
      - labelling
    MyTraining:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        tutorial_done:
          type: boolean
        seat:
          allOf:
          - $ref: '#/components/schemas/SeatProgress'
          nullable: true
          description: For someone who came by a study link.
      required:
      - seat
      - tutorial_done
    NamedEntity:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        id:
          type: integer
        name:
          type: string
        group:
          type: boolean
      required:
      - group
      - id
      - name
    NamedWork:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        name:
          type: string
          description: Empty for the scenes that are in no separate work.
      required:
      - name
    Namesake:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        id:
          type: integer
        name:
          type: string
      required:
      - id
      - name
    NewCheckingModel:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        number:
          type: integer
          maximum: 2147483647
          minimum: 0
          nullable: true
          description: A version's or a source's; 0 for the starter, and null for
            none.
      required:
      - number
    NewChecks:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        scenes:
          type: array
          items:
            type: integer
            maximum: 2147483647
            minimum: 1
          maxItems: 500
          minItems: 1
      required:
      - scenes
    NewCorrection:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        preview:
          type: boolean
          description: True only says what it would affect.
        text_version:
          type: integer
          maximum: 2147483647
          minimum: 0
          description: 'If it is not the newest: 409, `corrected`.'
        action:
          enum:
          - edit
          - insert
          - delete
          - split
          - join
          - title
          type: string
          x-spec-enum-id: cf67061e064c8d53
        utterance:
          type: integer
          maximum: 2147483647
          minimum: 0
          description: The line, from 0. For `insert`, the new one's; `join` takes
            the next one too.
        text:
          type: string
          maxLength: 20000
        speakers:
          type: array
          items:
            type: string
            maxLength: 200
          description: Names. A new one joins the cast. For `split`, those of the
            second half.
          maxItems: 200
        direction:
          type: boolean
          description: It is a stage direction.
        at:
          type: integer
          maximum: 2147483647
          minimum: 0
          description: Where to split the text, in code points.
        title:
          type: string
          maxLength: 200
        fault:
          type: integer
          maximum: 2147483647
          minimum: 1
          description: The reported fault that this mends.
      required:
      - action
      - preview
      - text_version
    NewFault:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        text_version:
          type: integer
          maximum: 2147483647
          minimum: 0
          description: Of the text that this is about, even if that has been corrected
            since. By default, the one that came with the answer when it was last
            fetched.
        utterance:
          type: integer
          maximum: 2147483647
          minimum: 0
        note:
          type: string
          maxLength: 1000
      required:
      - note
      - utterance
    NewGroup:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        name:
          type: string
          maxLength: 200
        kind:
          enum:
          - primary
          - secondary
          type: string
          x-spec-enum-id: 382de2d09068952c
        aliases:
          type: array
          items:
            type: string
            maxLength: 200
          maxItems: 100
        description:
          type: string
          maxLength: 500
        work:
          type: string
          nullable: true
          description: One of `works/`. Null, as for a new member by default, is all
            of them.
        preview:
          type: boolean
          description: True only says what it would affect.
        members:
          type: array
          items:
            type: integer
            maximum: 2147483647
            minimum: 1
          maxItems: 200
        all_known:
          type: boolean
          default: false
          description: It has no other members.
      required:
      - kind
      - name
      - preview
    NewGuidelines:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        markdown:
          type: string
          maxLength: 200000
        base_version:
          type: integer
          maximum: 2147483647
          minimum: 1
          description: Refused if this is no longer the latest.
      required:
      - markdown
    NewInvitation:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        role:
          enum:
          - annotator
          - expert
          - admin
          type: string
          x-spec-enum-id: bb5f9c123420a42d
        days:
          type: integer
          maximum: 365
          minimum: 1
          default: 14
        max_uses:
          type: integer
          maximum: 10000
          minimum: 1
          default: 1
        note:
          type: string
          default: ''
          maxLength: 100
      required:
      - role
    NewMember:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        username:
          type: string
          maxLength: 150
        role:
          enum:
          - annotator
          - expert
          - admin
          type: string
          x-spec-enum-id: bb5f9c123420a42d
        new_account:
          type: boolean
          description: Stated, so that a common name never lets in a stranger who
            already has it.
      required:
      - new_account
      - role
      - username
    NewMessage:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        text:
          type: string
          maxLength: 1000
      required:
      - text
    NewPilot:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        scenes:
          type: array
          items:
            type: integer
            maximum: 2147483647
            minimum: 1
          maxItems: 500
          minItems: 1
        members:
          type: array
          items:
            type: integer
            maximum: 2147483647
            minimum: 1
          maxItems: 500
          minItems: 1
        everyone:
          type: boolean
          default: true
          description: Each labels every scene; otherwise the overlap applies.
      required:
      - members
      - scenes
    NewProject:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        name:
          type: string
          maxLength: 100
      required:
      - name
    NewRelease:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        name:
          type: string
          description: Up to 40 letters and digits, with “.”, “-” or “_” between them.
      required:
      - name
    NewReply:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        text:
          type: string
          description: 'Empty: their answer needs no reply.'
          maxLength: 1000
      required:
      - text
    NewSplit:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        preview:
          type: boolean
          description: True only says what it would affect.
        scenes:
          type: array
          items:
            type: integer
            maximum: 2147483647
            minimum: -2147483647
          maxItems: 10000
        episodes:
          type: array
          items:
            type: string
          description: Each with all its scenes.
          maxItems: 10000
        split:
          enum:
          - train
          - dev
          - test
          type: string
          x-spec-enum-id: d2333714700b0df4
      required:
      - preview
      - split
    NewTag:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        name:
          type: string
          maxLength: 40
        key:
          type: string
          description: A letter from A to Z, or a digit. Empty takes a free one.
          maxLength: 1
        help:
          type: string
          maxLength: 200
      required:
      - name
    NewToken:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        token:
          $ref: '#/components/schemas/Token'
        secret:
          type: string
          description: Shown this once.
      required:
      - secret
      - token
    NextReview:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        review:
          allOf:
          - $ref: '#/components/schemas/Review'
          nullable: true
      required:
      - review
    NextWork:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        answer:
          allOf:
          - $ref: '#/components/schemas/Work'
          nullable: true
        reason:
          enum:
          - no_work
          - paused
          - quota
          - null
          type: string
          x-spec-enum-id: 963864023bae18af
          nullable: true
        archived:
          type: boolean
          description: The project is, so there is no work.
      required:
      - answer
      - archived
      - reason
    NoSay:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        held_out:
          type: integer
        no_check:
          type: integer
          description: It had no model check when it was opened.
        shown:
          type: integer
          description: An annotator saw the model's, or a relative's.
      required:
      - held_out
      - no_check
      - shown
    OfferedCast:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        work:
          type: string
        episode:
          type: string
      required:
      - episode
      - work
    OldSpans:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        text_version:
          type: integer
          maximum: 2147483647
          minimum: 0
        spans:
          type: array
          items:
            type: array
            items:
              type: integer
              maximum: 2147483647
              minimum: 0
            description: '[utterance, sentence, begin, end]: indexes from 0, the end
              exclusive.'
            maxItems: 4
            minItems: 4
          maxItems: 10000
      required:
      - spans
      - text_version
    Opening:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        lock:
          type: boolean
          default: false
          description: I accept that I can no longer revise the scene. Without it,
            the reply is 409 with the code `would_lock` while I still could.
    OtherWorkers:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        count:
          type: integer
        names:
          type: array
          items:
            type: string
          description: The first few ids.
      required:
      - count
      - names
    Outcomes:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        version:
          type: integer
          description: 0 for the rules, and for the starter.
        starter:
          type: boolean
          description: True where 0 means the starter. Replies otherwise leave it
            out.
        answers:
          type: integer
        confirmed:
          type: integer
        changed:
          type: integer
        rejected:
          type: integer
      required:
      - answers
      - changed
      - confirmed
      - rejected
      - version
    OwnThread:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        id:
          type: integer
        answer:
          type: integer
        scene:
          $ref: '#/components/schemas/SceneHeading'
        line:
          $ref: '#/components/schemas/FlaggedLine'
        question:
          type: string
        mine:
          type: array
          items:
            type: string
          description: Whom I chose.
        settled:
          type: array
          items:
            type: string
          nullable: true
          description: 'Whom the expert chose: empty for no mention, null if undecided.'
        messages:
          type: array
          items:
            $ref: '#/components/schemas/Message'
        closed:
          type: string
          description: Why I cannot answer. Empty if I can.
      required:
      - answer
      - closed
      - id
      - line
      - messages
      - mine
      - question
      - scene
      - settled
    Pace:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        missing_answers:
          type: integer
        missing_mentions:
          type: integer
          description: In all the answers to come; estimated.
        partial_answers_left:
          type: integer
          description: Estimated. Most are in `missing_answers` only once the first
            answer is in.
        recent_answers:
          type: integer
          description: The full ones within `window_hours`.
        recent_partial_answers:
          type: integer
        recent_annotators:
          type: integer
        window_hours:
          type: number
          format: double
        answers_per_hour:
          type: number
          format: double
          nullable: true
          description: Of full answers. Null with too few recent ones.
        hours_left:
          type: number
          format: double
          nullable: true
          description: By the clock, at the recent rate of mentions.
        seconds_per_answer:
          type: number
          format: double
          nullable: true
          description: The mean active time of a full answer.
        seconds_per_mention:
          type: number
          format: double
          nullable: true
          description: In full answers, for each mention that was found.
        work_hours_left:
          type: number
          format: double
          nullable: true
          description: Of annotators' active time.
        unit:
          enum:
          - hour
          - day
          - week
          type: string
          x-spec-enum-id: 4b77500986531ae1
          description: Of `periods`, in UTC.
        periods:
          type: array
          items:
            $ref: '#/components/schemas/AnswersInPeriod'
      required:
      - answers_per_hour
      - hours_left
      - missing_answers
      - missing_mentions
      - partial_answers_left
      - periods
      - recent_annotators
      - recent_answers
      - recent_partial_answers
      - seconds_per_answer
      - seconds_per_mention
      - unit
      - window_hours
      - work_hours_left
    PaginatedAnnotatorQualityList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=4
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=2
        results:
          type: array
          items:
            $ref: '#/components/schemas/AnnotatorQuality'
    PaginatedAnswerSummaryList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=4
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=2
        results:
          type: array
          items:
            $ref: '#/components/schemas/AnswerSummary'
    PaginatedCastMemberList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=4
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=2
        results:
          type: array
          items:
            $ref: '#/components/schemas/CastMember'
    PaginatedCheckSceneList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=4
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=2
        results:
          type: array
          items:
            $ref: '#/components/schemas/CheckScene'
    PaginatedCorrectionList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=4
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=2
        results:
          type: array
          items:
            $ref: '#/components/schemas/Correction'
    PaginatedEntityList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=4
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=2
        results:
          type: array
          items:
            $ref: '#/components/schemas/Entity'
    PaginatedEpisodeSummaryList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=4
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=2
        results:
          type: array
          items:
            $ref: '#/components/schemas/EpisodeSummary'
    PaginatedEpisodeUsageList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=4
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=2
        results:
          type: array
          items:
            $ref: '#/components/schemas/EpisodeUsage'
    PaginatedExampleList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=4
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=2
        results:
          type: array
          items:
            $ref: '#/components/schemas/Example'
    PaginatedFaultList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=4
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=2
        results:
          type: array
          items:
            $ref: '#/components/schemas/Fault'
    PaginatedFeedbackSummaryList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=4
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=2
        results:
          type: array
          items:
            $ref: '#/components/schemas/FeedbackSummary'
    PaginatedFoundList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=4
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=2
        results:
          type: array
          items:
            $ref: '#/components/schemas/Found'
    PaginatedGenericGroupList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=4
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=2
        results:
          type: array
          items:
            $ref: '#/components/schemas/GenericGroup'
    PaginatedGenericPersonList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=4
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=2
        results:
          type: array
          items:
            $ref: '#/components/schemas/GenericPerson'
    PaginatedGroupChangeList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=4
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=2
        results:
          type: array
          items:
            $ref: '#/components/schemas/GroupChange'
    PaginatedGuidelinesVersionList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=4
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=2
        results:
          type: array
          items:
            $ref: '#/components/schemas/GuidelinesVersion'
    PaginatedHistoryEntryList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=4
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=2
        results:
          type: array
          items:
            $ref: '#/components/schemas/HistoryEntry'
    PaginatedHitList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=4
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=2
        results:
          type: array
          items:
            $ref: '#/components/schemas/Hit'
    PaginatedInsertedWordsList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=4
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=2
        results:
          type: array
          items:
            $ref: '#/components/schemas/InsertedWords'
    PaginatedInvitationList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=4
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=2
        results:
          type: array
          items:
            $ref: '#/components/schemas/Invitation'
    PaginatedJobList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=4
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=2
        results:
          type: array
          items:
            $ref: '#/components/schemas/Job'
    PaginatedMemberList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=4
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=2
        results:
          type: array
          items:
            $ref: '#/components/schemas/Member'
    PaginatedMergedGroupList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=4
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=2
        results:
          type: array
          items:
            $ref: '#/components/schemas/MergedGroup'
    PaginatedModelLabelledSceneList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=4
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=2
        results:
          type: array
          items:
            $ref: '#/components/schemas/ModelLabelledScene'
    PaginatedNamedWorkList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=4
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=2
        results:
          type: array
          items:
            $ref: '#/components/schemas/NamedWork'
    PaginatedOutcomesList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=4
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=2
        results:
          type: array
          items:
            $ref: '#/components/schemas/Outcomes'
    PaginatedProjectJobList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=4
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=2
        results:
          type: array
          items:
            $ref: '#/components/schemas/ProjectJob'
    PaginatedProjectSummaryList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=4
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=2
        results:
          type: array
          items:
            $ref: '#/components/schemas/ProjectSummary'
    PaginatedReleaseSummaryList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=4
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=2
        results:
          type: array
          items:
            $ref: '#/components/schemas/ReleaseSummary'
    PaginatedReplacedInSceneList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=4
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=2
        results:
          type: array
          items:
            $ref: '#/components/schemas/ReplacedInScene'
    PaginatedSceneLinesList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=4
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=2
        results:
          type: array
          items:
            $ref: '#/components/schemas/SceneLines'
    PaginatedSceneOpeningList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=4
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=2
        results:
          type: array
          items:
            $ref: '#/components/schemas/SceneOpening'
    PaginatedSceneSummaryList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=4
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=2
        results:
          type: array
          items:
            $ref: '#/components/schemas/SceneSummary'
    PaginatedSplitMemberList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=4
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=2
        results:
          type: array
          items:
            $ref: '#/components/schemas/SplitMember'
    PaginatedStudySummaryList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=4
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=2
        results:
          type: array
          items:
            $ref: '#/components/schemas/StudySummary'
    PaginatedThreadSummaryList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=4
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=2
        results:
          type: array
          items:
            $ref: '#/components/schemas/ThreadSummary'
    PaginatedTokenList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=4
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=2
        results:
          type: array
          items:
            $ref: '#/components/schemas/Token'
    PaginatedVersionList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=4
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=2
        results:
          type: array
          items:
            $ref: '#/components/schemas/Version'
    PaginatedWaitingList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=4
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=2
        results:
          type: array
          items:
            $ref: '#/components/schemas/Waiting'
    PaginatedWorkerList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=4
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=2
        results:
          type: array
          items:
            $ref: '#/components/schemas/Worker'
    PairPage:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        count:
          type: integer
        results:
          type: array
          items:
            $ref: '#/components/schemas/AnnotatorPair'
      required:
      - count
      - results
    PasswordChange:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        old_password:
          type: string
          maxLength: 1000
        new_password:
          type: string
          maxLength: 1000
      required:
      - new_password
      - old_password
    PatchedCharacter:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        name:
          type: string
          maxLength: 200
        kind:
          enum:
          - primary
          - secondary
          type: string
          x-spec-enum-id: 382de2d09068952c
        aliases:
          type: array
          items:
            type: string
            maxLength: 200
          maxItems: 100
        description:
          type: string
          maxLength: 500
        work:
          type: string
          nullable: true
          description: One of `works/`. Null, as for a new member by default, is all
            of them.
    PatchedDetailsChange:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        description:
          type: string
          description: What the corpus is.
        authors:
          type: string
          description: 'One on each line: “Family name, given names”, or an organisation.'
        licence:
          type: string
          description: A common one's name, or terms of your own.
        sources:
          type: string
          description: Where the text is from.
        url:
          type: string
          description: 'Where it is published: a web address or a DOI.'
    PatchedLanguageChange:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        language:
          type: string
          description: Such as de, de-CH or it.
          maxLength: 35
        word_lists:
          type: object
          additionalProperties:
            type: array
            items:
              type: string
            nullable: true
          description: 'By name: up to 2000 words, or null for the shipped list. Others
            stay.'
    PatchedMember:
      type: object
      properties:
        id:
          type: integer
          readOnly: true
        username:
          type: string
          readOnly: true
        guest:
          type: boolean
          readOnly: true
        pseudonym:
          type: string
          readOnly: true
        role:
          enum:
          - annotator
          - expert
          - admin
          type: string
          x-spec-enum-id: 319fdb1960089c26
        paused:
          type: boolean
          description: Gets no scenes for now.
        quota:
          type: integer
          maximum: 1000000
          minimum: 0
          nullable: true
          description: The most scenes they may submit.
    PatchedSettings:
      type: object
      properties:
        model:
          enum:
          - sieves
          - clustering
          - generative
          - pairwise
          - ranking
          - first_order
          - markov_logic
          - czc
          - acnn
          - ranker
          type: string
          x-spec-enum-id: c93346aff4e6245e
        name:
          type: string
          maxLength: 100
        guidelines:
          type: string
          description: Markdown.
          maxLength: 200000
        overlap:
          type: integer
          maximum: 10
          minimum: 1
          description: How many annotators label each scene.
        lease_minutes:
          type: integer
          maximum: 10080
          minimum: 1
          description: After this long without activity, a scene can go to someone
            else.
        order:
          enum:
          - story
          - least_sure
          type: string
          x-spec-enum-id: c488793ab7767a9d
        plural_policy:
          enum:
          - union
          - cautious
          - expert
          type: string
          x-spec-enum-id: f2293a714a62e0b2
        union_audit:
          type: number
          format: double
          maximum: 1
          minimum: 0
          description: The share of unions that experts check.
        agreed_audit:
          type: number
          format: double
          maximum: 1
          minimum: 0
          description: The share of agreed labels that experts check.
        self_review:
          type: boolean
          description: Lets one person annotate and adjudicate the same scene.
        feedback:
          type: boolean
          description: Annotators can see where their answers differ from the labels.
        checking:
          enum:
          - none
          - ties
          - second
          type: string
          x-spec-enum-id: b576e84099e8069a
          description: Whether the checking model breaks ties, or is the second annotator.
        double_share:
          type: number
          format: double
          maximum: 1
          minimum: 0
          description: The share of scenes that get full answers although a model
            is the second.
        model_audit:
          type: number
          format: double
          maximum: 1
          minimum: 0
          description: The share of the labels that rest on the model that experts
            check.
        suggest_to:
          enum:
          - all
          - first
          - none
          type: string
          x-spec-enum-id: deb74cd10c2d98b2
        mark_spans:
          type: boolean
          description: Those who get no suggestions still see likely mentions marked.
        threshold:
          type: number
          format: double
          maximum: 1
          minimum: 0
          description: A suggestion with less confidence marks its span, but names
            nobody.
        encoder:
          type: string
          description: A hub name or a folder; empty for none. Only a site admin can
            change it.
          maxLength: 500
        retrain_after:
          type: integer
          maximum: 100000
          minimum: 0
          description: Retrain after this many newly completed scenes; 0 for never.
        keep_versions:
          type: integer
          maximum: 100
          minimum: 1
          description: How many models keep their files.
        check_rate:
          type: number
          format: double
          maximum: 1
          minimum: 0
          description: The share of an annotator's scenes that are check scenes.
        newcomer_check_rate:
          type: number
          format: double
          maximum: 1
          minimum: 0
          description: The same, in their first ten scenes.
        qualification_scenes:
          type: integer
          maximum: 20
          minimum: 0
          description: How many check scenes a new annotator must pass first; 0 for
            none.
        pass_mark:
          type: number
          format: double
          maximum: 1
          minimum: 0
          description: The accuracy that qualifies.
        min_accuracy:
          type: number
          format: double
          maximum: 1
          minimum: 0
          description: Someone whose accuracy on check scenes is clearly lower is
            flagged.
        auto_pause:
          type: boolean
          description: Pauses whoever their check scenes flag.
    PatchedStudySettings:
      type: object
      properties:
        name:
          type: string
          maxLength: 100
        consent:
          type: string
          description: What a worker agrees to. Markdown.
          maxLength: 20000
        scenes:
          type: integer
          maximum: 1000
          minimum: 1
          description: How many each worker labels.
        places:
          type: integer
          maximum: 100000
          minimum: 1
          description: The most workers it lets in.
        tutorial:
          type: boolean
          description: Workers start with the tutorial.
        is_open:
          type: boolean
          description: Closed, it lets nobody new in.
        separate_networks:
          type: boolean
          description: Workers on one network address never get the same scene.
        participant_key:
          type: string
          maxLength: 50
          pattern: ^[-a-zA-Z0-9_]+$
        study_key:
          oneOf:
          - type: string
            maxLength: 50
            pattern: ^[-a-zA-Z0-9_]+$
          - type: string
            maxLength: 0
        session_key:
          oneOf:
          - type: string
            maxLength: 50
            pattern: ^[-a-zA-Z0-9_]+$
          - type: string
            maxLength: 0
        return_url:
          type: string
          description: '{code}, {participant}, {study} and {session} are filled in.'
          maxLength: 1000
        finished_code:
          type: string
          maxLength: 100
        screened_out_code:
          type: string
          maxLength: 100
        no_work_code:
          type: string
          maxLength: 100
    PatchedTagChange:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        name:
          type: string
          maxLength: 40
        key:
          type: string
          description: A letter from A to Z, or a digit. Empty takes a free one.
          maxLength: 1
        help:
          type: string
          maxLength: 200
        removed:
          type: boolean
          description: Answers and labels keep it, but do not show it.
        position:
          type: integer
          maximum: 11
          minimum: 0
          description: Among those in use, from 0.
    Person:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        id:
          type: integer
          maximum: -1
          minimum: -2147483647
          description: Negative, and private to the answer.
        name:
          type: string
          maxLength: 100
        group:
          type: boolean
          description: True for a group, or else absent.
      required:
      - id
      - name
    PersonName:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        name:
          type: string
          maxLength: 100
        group:
          type: boolean
      required:
      - name
    PickChecks:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        count:
          type: integer
          maximum: 100
          minimum: 1
      required:
      - count
    Pilot:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        members:
          type: array
          items:
            $ref: '#/components/schemas/PilotMember'
          description: Empty if no pilot is running.
        scenes:
          type: array
          items:
            $ref: '#/components/schemas/PilotScene'
        guidelines_version:
          type: integer
      required:
      - guidelines_version
      - members
      - scenes
    PilotMember:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        id:
          type: integer
        username:
          type: string
        submitted:
          type: integer
      required:
      - id
      - submitted
      - username
    PilotScene:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        id:
          type: integer
        key:
          type: string
        episode:
          type: string
        number:
          type: integer
        title:
          type: string
          default: ''
          description: The work's own, such as 4.5, or empty.
        opening:
          type: string
          description: The start of its text.
        utterances:
          type: integer
        answers:
          type: integer
        wanted:
          type: integer
        state:
          enum:
          - open
          - disputed
          - complete
          type: string
          x-spec-enum-id: 684b67a22570a5dc
      required:
      - answers
      - episode
      - id
      - key
      - number
      - opening
      - state
      - utterances
      - wanted
    PreviewCounts:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        scenes:
          type: integer
        utterances:
          type: integer
        tokens:
          type: integer
        mentions:
          type: integer
        plural_mentions:
          type: integer
      required:
      - mentions
      - plural_mentions
      - scenes
      - tokens
      - utterances
    PreviewDoubt:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        message:
          type: string
        lines:
          type: array
          items:
            type: integer
          description: The first few.
      required:
      - lines
      - message
    PreviewFile:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        name:
          type: string
        format:
          type: string
        format_name:
          type: string
        error:
          type: string
          description: Why it cannot be read; empty if it can.
        counts:
          $ref: '#/components/schemas/PreviewCounts'
        cast:
          type: integer
        description:
          type: array
          items:
            type: string
          description: How it was read.
        doubts:
          type: array
          items:
            $ref: '#/components/schemas/PreviewDoubt'
          description: Signs that it was misread.
        notes:
          type: array
          items:
            type: string
          description: Those, and what was left out or interpreted.
        earlier_choices:
          allOf:
          - $ref: '#/components/schemas/ImportChoices'
          nullable: true
          readOnly: true
          description: Its last import's, if in use.
        raw:
          type: boolean
          readOnly: true
          description: It is raw text, and takes `rules`.
        headings:
          type: array
          items:
            type: string
          description: Of a table.
        columns:
          type: object
          additionalProperties:
            type: string
          description: Those in use.
      required:
      - cast
      - columns
      - counts
      - description
      - doubts
      - earlier_choices
      - error
      - format
      - format_name
      - headings
      - name
      - notes
      - raw
    PreviewLanguage:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        code:
          type: string
          description: The project's, after the import. Empty for none.
        guessed:
          type: string
          description: Of the files. Empty if no shipped language fits.
        can_choose:
          type: boolean
          description: The import may name another `language`.
        message:
          type: string
          description: Empty if the project's language stays as it is.
        notices:
          type: array
          items:
            type: string
          description: About files that seem to be in another language.
      required:
      - can_choose
      - code
      - guessed
      - message
      - notices
    PreviewLine:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        speakers:
          type: array
          items:
            type: string
        pieces:
          type: array
          items:
            $ref: '#/components/schemas/PreviewPiece'
      required:
      - pieces
      - speakers
    PreviewNewName:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        name:
          type: string
        mentions:
          type: integer
        scenes:
          type: integer
        group:
          type: boolean
      required:
      - group
      - mentions
      - name
      - scenes
    PreviewPiece:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        text:
          type: string
        direction:
          type: boolean
      required:
      - direction
      - text
    PreviewPredictions:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        mentions:
          type: integer
          description: How many would be stored, in `known_scenes`.
        replaced_scenes:
          type: integer
          description: Those that the source has already.
        unknown_scenes:
          type: array
          items:
            type: string
          description: Ids that the project lacks. Up to 1,000, as are the next.
        differing_scenes:
          type: array
          items:
            type: string
          description: Those whose words differ.
        names:
          type: array
          items:
            $ref: '#/components/schemas/PreviewNewName'
          description: Those not in the cast, before any merges.
        cast:
          type: array
          items:
            type: string
          description: Whom they can be merged into.
      required:
      - cast
      - differing_scenes
      - mentions
      - names
      - replaced_scenes
      - unknown_scenes
    PreviewScene:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        key:
          type: string
        episode:
          type: string
        title:
          type: string
        lines:
          type: array
          items:
            $ref: '#/components/schemas/PreviewLine'
        more_lines:
          type: integer
      required:
      - episode
      - key
      - lines
      - more_lines
      - title
    PreviewSpeaker:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        name:
          type: string
        lines:
          type: integer
        scenes:
          type: integer
        in_cast:
          type: boolean
        scene_only:
          type: boolean
      required:
      - in_cast
      - lines
      - name
      - scene_only
      - scenes
    Previewed:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        preview:
          type: boolean
          description: True only says what it would affect.
      required:
      - preview
    Problem:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        code:
          type: string
        message:
          type: string
        fields:
          type: object
          additionalProperties:
            type: array
            items:
              type: string
      required:
      - code
      - message
    Progress:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        scenes:
          type: integer
        unanswered:
          type: integer
        partly_answered:
          type: integer
        disputed:
          type: integer
        complete:
          type: integer
        settling:
          type: integer
          description: Scenes that a large change has yet to reach.
        answers:
          type: integer
        open_disputes:
          type: integer
        pending_audits:
          type: integer
        labels:
          type: integer
        plural_labels:
          type: integer
      required:
      - answers
      - complete
      - disputed
      - labels
      - open_disputes
      - partly_answered
      - pending_audits
      - plural_labels
      - scenes
      - settling
      - unanswered
    ProjectJob:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        id:
          type: integer
        kind:
          type: string
        state:
          enum:
          - queued
          - running
          - done
          - failed
          - cancelled
          type: string
          x-spec-enum-id: d0f8882160c32251
        progress:
          type: number
          format: double
          description: From 0 to 1.
        message:
          type: string
          description: The current step, the outcome or what went wrong.
        result:
          type: object
          additionalProperties: {}
        created_at:
          type: string
          format: date-time
        started_at:
          type: string
          format: date-time
          nullable: true
        finished_at:
          type: string
          format: date-time
          nullable: true
        no_worker:
          type: boolean
          description: It is unfinished, and no worker is running.
        cancellable:
          type: boolean
          description: It can still be cancelled.
        project:
          allOf:
          - $ref: '#/components/schemas/ProjectName'
          nullable: true
      required:
      - cancellable
      - created_at
      - finished_at
      - id
      - kind
      - message
      - no_worker
      - progress
      - project
      - result
      - started_at
      - state
    ProjectLanguage:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        language:
          type: string
          description: 'A code. Empty if none is set: English is used.'
        name:
          type: string
        ships:
          type: boolean
          description: Dramatis has word lists for it.
        guessed:
          type: string
          description: If none is set and the scenes seem not English.
        shipped:
          type: array
          items:
            $ref: '#/components/schemas/LanguageName'
          description: The languages that have word lists.
        word_lists:
          type: array
          items:
            $ref: '#/components/schemas/WordList'
          description: Pronouns first.
        max_words:
          type: integer
          description: In any one list. Some take fewer.
        max_word_length:
          type: integer
        max_phrase_length:
          type: integer
      required:
      - guessed
      - language
      - max_phrase_length
      - max_word_length
      - max_words
      - name
      - shipped
      - ships
      - word_lists
    ProjectName:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        slug:
          type: string
        name:
          type: string
      required:
      - name
      - slug
    ProjectSummary:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        slug:
          type: string
        name:
          type: string
        role:
          enum:
          - annotator
          - expert
          - admin
          type: string
          x-spec-enum-id: bb5f9c123420a42d
          description: The caller's.
        archived:
          type: boolean
          description: It is read-only.
      required:
      - archived
      - name
      - role
      - slug
    ProjectTags:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        tags:
          type: array
          items:
            $ref: '#/components/schemas/Tag'
          description: Those in use, in the order that pages list them.
        removed:
          type: array
          items:
            $ref: '#/components/schemas/Tag'
          description: Empty unless I am an admin.
        limit:
          type: integer
          description: How many can be in use.
      required:
      - limit
      - removed
      - tags
    Promotion:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        preview:
          type: boolean
          description: True only says what it would affect.
        entities:
          type: array
          items:
            type: integer
            maximum: 2147483647
            minimum: 1
          maxItems: 10000
          minItems: 1
        name:
          type: string
          maxLength: 200
        kind:
          enum:
          - primary
          - secondary
          type: string
          x-spec-enum-id: 382de2d09068952c
          default: secondary
      required:
      - entities
      - name
      - preview
    QuotedDecision:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        id:
          type: integer
        span:
          type: array
          items:
            type: integer
            maximum: 2147483647
            minimum: 0
          description: '[utterance, sentence, begin, end]: indexes from 0, the end
            exclusive.'
          maxItems: 4
          minItems: 4
        version:
          type: integer
          description: The version of the guidelines that it made.
      required:
      - id
      - span
      - version
    QuotedDecisions:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        examples:
          type: array
          items:
            $ref: '#/components/schemas/QuotedDecision'
        reason:
          type: string
          description: Why the scene cannot be quoted; empty if it can.
      required:
      - examples
      - reason
    ReadVersion:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        version:
          type: integer
          maximum: 2147483647
          minimum: 1
      required:
      - version
    Readiness:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        ok:
          type: boolean
        broker:
          type: boolean
          description: Without it jobs wait, but annotation goes on.
        workers:
          type: boolean
          description: The default and training queues have one.
      required:
      - broker
      - ok
      - workers
    ReadingEntity:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        id:
          type: integer
        name:
          type: string
        kind:
          enum:
          - primary
          - secondary
          - generic
          - general
          - other
          - all
          type: string
          x-spec-enum-id: 4ed087a1732243ae
        group:
          type: boolean
        colour:
          type: integer
          nullable: true
      required:
      - colour
      - group
      - id
      - kind
      - name
    ReadingLabel:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        span:
          type: array
          items:
            type: integer
            maximum: 2147483647
            minimum: 0
          description: '[utterance, sentence, begin, end]: indexes from 0, the end
            exclusive.'
          maxItems: 4
          minItems: 4
        start:
          type: integer
          description: In the line's `text`, in code points.
        end:
          type: integer
        names:
          type: array
          items:
            type: string
        entities:
          type: array
          items:
            type: integer
            maximum: 2147483647
            minimum: -2147483647
          description: The id behind each of `names`.
        tags:
          type: array
          items:
            type: string
      required:
      - end
      - entities
      - names
      - span
      - start
      - tags
    ReadingLine:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        speakers:
          type: array
          items:
            type: string
        text:
          type: string
        direction:
          type: boolean
          description: All of it is a stage direction.
        inline_directions:
          type: array
          items:
            type: array
            items:
              type: integer
              maximum: 2147483647
              minimum: -2147483647
          description: The [start, end] of each one inside a speech.
        labels:
          type: array
          items:
            $ref: '#/components/schemas/ReadingLabel'
      required:
      - direction
      - inline_directions
      - labels
      - speakers
      - text
    ReadingPage:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        episode:
          type: string
        episodes:
          type: array
          items:
            type: string
          description: All of the project's, in story order.
        contents:
          type: array
          items:
            $ref: '#/components/schemas/ContentsEntry'
          description: All the scenes of this episode.
        earlier:
          type: integer
          nullable: true
          description: The first scene of the page before, in this episode.
        later:
          type: integer
          nullable: true
          description: That of the page after.
        scenes:
          type: array
          items:
            $ref: '#/components/schemas/ReadingScene'
      required:
      - contents
      - earlier
      - episode
      - episodes
      - later
      - scenes
    ReadingScene:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        id:
          type: integer
        key:
          type: string
        episode:
          type: string
        number:
          type: integer
        title:
          type: string
          default: ''
          description: The work's own, such as 4.5, or empty.
        text_version:
          type: integer
        lines:
          type: array
          items:
            $ref: '#/components/schemas/ReadingLine'
        entities:
          type: array
          items:
            $ref: '#/components/schemas/ReadingEntity'
          description: Its speakers, then whom its labels name. Empty without labels.
        withheld:
          enum:
          - open
          - settling
          - null
          type: string
          x-spec-enum-id: f1bf0e9ece94583a
          nullable: true
          description: Why labels that I asked for are left out.
        rechecks:
          type: integer
          description: Spans that a correction has put in doubt.
        annotate:
          enum:
          - start
          - resume
          - null
          type: string
          x-spec-enum-id: a4477e2ce47c7493
          nullable: true
          description: Null if I cannot annotate it now.
      required:
      - annotate
      - entities
      - episode
      - id
      - key
      - lines
      - number
      - rechecks
      - text_version
      - withheld
    ReleaseBundle:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        with_text:
          type: boolean
        file:
          type: string
          readOnly: true
          description: The name that a download has.
        size:
          type: integer
          description: In bytes.
        sha256:
          type: string
          description: Of the zip file.
      required:
      - file
      - sha256
      - size
      - with_text
    ReleaseFinding:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        kind:
          type: string
        text:
          type: string
        left_out:
          type: boolean
          description: Otherwise it is weak, and in the release.
        page:
          type: string
          description: The page where it is mended. Empty for the details.
      required:
      - kind
      - left_out
      - page
      - text
    ReleaseReview:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        splits:
          type: array
          items:
            $ref: '#/components/schemas/SplitSize'
          description: What a release would hold.
        findings:
          type: array
          items:
            $ref: '#/components/schemas/ReleaseFinding'
        settling:
          type: integer
          description: Scenes still to be settled again after a change. The figures
            will move.
      required:
      - findings
      - settling
      - splits
    ReleaseSummary:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        name:
          type: string
        created_at:
          type: string
          format: date-time
        scenes:
          type: integer
        mentions:
          type: integer
        bundles:
          type: array
          items:
            $ref: '#/components/schemas/ReleaseBundle'
      required:
      - bundles
      - created_at
      - mentions
      - name
      - scenes
    Renaming:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        entities:
          type: array
          items:
            type: integer
            maximum: 2147483647
            minimum: 1
          maxItems: 10000
          minItems: 1
        name:
          type: string
          maxLength: 200
      required:
      - entities
      - name
    Rendered:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        html:
          type: string
      required:
      - html
    Replaced:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        by:
          type: string
        entities:
          type: array
          items:
            type: integer
            maximum: 2147483647
            minimum: -2147483647
        note:
          type: string
      required:
      - by
      - entities
      - note
    ReplacedInScene:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        scene:
          $ref: '#/components/schemas/SceneHeading'
        span:
          type: array
          items:
            type: integer
            maximum: 2147483647
            minimum: 0
          description: '[utterance, sentence, begin, end]: indexes from 0, the end
            exclusive.'
          maxItems: 4
          minItems: 4
        words:
          type: string
        by:
          type: string
        more:
          type: integer
          description: How many others there are in the scene.
      required:
      - by
      - more
      - scene
      - span
      - words
    Resolution:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        agreed:
          type: integer
        union:
          type: integer
        majority:
          type: integer
        expert:
          type: integer
        imported:
          type: integer
        single:
          type: integer
        model:
          type: integer
          description: Only in a project that a model checks.
        disputed:
          type: integer
      required:
      - agreed
      - disputed
      - expert
      - imported
      - majority
      - single
      - union
    Retrain:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        model:
          enum:
          - sieves
          - clustering
          - generative
          - pairwise
          - ranking
          - first_order
          - markov_logic
          - czc
          - acnn
          - ranker
          type: string
          x-spec-enum-id: c93346aff4e6245e
          description: 'Default: the project''s.'
        seed:
          type: integer
          maximum: 2147483647
          minimum: 0
    Review:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        project:
          $ref: '#/components/schemas/ProjectName'
        scene:
          $ref: '#/components/schemas/SceneText'
        state:
          enum:
          - open
          - disputed
          - complete
          type: string
          x-spec-enum-id: 684b67a22570a5dc
        entities:
          type: array
          items:
            $ref: '#/components/schemas/Entity'
        cast:
          allOf:
          - $ref: '#/components/schemas/OfferedCast'
          description: The parameters with which `cast/` lists this scene's cast.
        tags:
          type: array
          items:
            $ref: '#/components/schemas/Tag'
          description: The project's.
        answers:
          type: array
          items:
            type: string
          description: A letter for each counted answer, shuffled per scene.
        wanted:
          type: integer
        items:
          type: array
          items:
            $ref: '#/components/schemas/Item'
          description: In reading order.
        revision:
          type: integer
          description: Grows with every decision and correction.
        expert:
          type: string
          description: My user name.
        held_by:
          type: string
          nullable: true
          description: Another expert who has the scene.
        skips:
          type: array
          items:
            type: string
          description: The reasons of those who skipped it.
        can_decide:
          type: boolean
        reason:
          type: string
          description: Why not.
        can_reopen:
          type: boolean
        can_close:
          type: boolean
      required:
      - answers
      - can_close
      - can_decide
      - can_reopen
      - cast
      - entities
      - expert
      - held_by
      - items
      - project
      - reason
      - revision
      - scene
      - skips
      - state
      - tags
      - wanted
    ReviewThread:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        id:
          type: integer
        answer:
          type: string
          description: Its letter. Empty for a check or an extra answer.
        question:
          type: string
          description: The flag's note.
        messages:
          type: array
          items:
            $ref: '#/components/schemas/Message'
        waiting:
          type: boolean
          description: It needs an expert, apart from an open flag.
        full:
          type: boolean
          description: It takes no more messages.
      required:
      - answer
      - full
      - id
      - messages
      - question
      - waiting
    Saved:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        revision:
          type: integer
        status:
          enum:
          - open
          - lapsed
          - submitted
          - revising
          - skipped
          type: string
          x-spec-enum-id: 3f84dd224e2e8588
        notice:
          type: string
          description: Why it cannot be changed, or why its scene is not held. Empty
            otherwise.
        active_seconds:
          type: number
          format: double
          description: All the time spent on it so far.
        newest_text_version:
          type: integer
          description: It rises when the text is corrected.
      required:
      - active_seconds
      - newest_text_version
      - notice
      - revision
      - status
    SceneHeading:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        id:
          type: integer
        key:
          type: string
        episode:
          type: string
        number:
          type: integer
        title:
          type: string
          default: ''
          description: The work's own, such as 4.5, or empty.
      required:
      - episode
      - id
      - key
      - number
    SceneLines:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        id:
          type: integer
        key:
          type: string
        episode:
          type: string
        number:
          type: integer
        title:
          type: string
          default: ''
          description: The work's own, such as 4.5, or empty.
        lines:
          type: array
          items:
            $ref: '#/components/schemas/Line'
      required:
      - episode
      - id
      - key
      - lines
      - number
    SceneOpening:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        id:
          type: integer
        key:
          type: string
        episode:
          type: string
        number:
          type: integer
        title:
          type: string
          default: ''
          description: The work's own, such as 4.5, or empty.
        opening:
          type: string
          description: The start of its text.
        utterances:
          type: integer
      required:
      - episode
      - id
      - key
      - number
      - opening
      - utterances
    SceneStart:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        line:
          type: integer
        title:
          type: string
      required:
      - line
      - title
    SceneSummary:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        id:
          type: integer
        key:
          type: string
        episode:
          type: string
        number:
          type: integer
        title:
          type: string
          default: ''
          description: The work's own, such as 4.5, or empty.
        opening:
          type: string
          description: The start of its text.
        state:
          enum:
          - open
          - disputed
          - complete
          type: string
          x-spec-enum-id: 684b67a22570a5dc
        split:
          enum:
          - train
          - dev
          - test
          type: string
          x-spec-enum-id: d2333714700b0df4
        answers:
          type: integer
        wanted:
          type: integer
        disputes:
          type: integer
        labels:
          type: integer
      required:
      - answers
      - disputes
      - episode
      - id
      - key
      - labels
      - number
      - opening
      - split
      - state
      - wanted
    SceneText:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        id:
          type: integer
        key:
          type: string
        episode:
          type: string
        number:
          type: integer
        title:
          type: string
          default: ''
          description: The work's own, such as 4.5, or empty.
        text_version:
          type: integer
          description: 0 as imported; each correction adds one.
        utterances:
          type: array
          items:
            $ref: '#/components/schemas/Utterance'
      required:
      - episode
      - id
      - key
      - number
      - text_version
      - utterances
    Scores:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        scenes:
          type: integer
        mentions:
          type: integer
        exact:
          type: number
          format: double
          nullable: true
          description: The share with the whole set right.
        exact_singular:
          type: number
          format: double
          nullable: true
        exact_plural:
          type: number
          format: double
          nullable: true
        micro:
          type: number
          format: double
          nullable: true
        macro:
          type: number
          format: double
          nullable: true
        b3:
          type: number
          format: double
          nullable: true
        ceaf_e:
          type: number
          format: double
          nullable: true
        blanc:
          type: number
          format: double
          nullable: true
        detection:
          type: number
          format: double
          nullable: true
          description: F1 at finding the mentions.
        exact_detected:
          type: number
          format: double
          nullable: true
          description: '`exact`, when it has to find the mentions too.'
      required:
      - b3
      - blanc
      - ceaf_e
      - detection
      - exact
      - exact_detected
      - exact_plural
      - exact_singular
      - macro
      - mentions
      - micro
      - scenes
    SeatProgress:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        submitted:
          type: integer
        scenes:
          type: integer
      required:
      - scenes
      - submitted
    Session:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        user:
          allOf:
          - $ref: '#/components/schemas/User'
          nullable: true
      required:
      - user
    Settings:
      type: object
      properties:
        model:
          enum:
          - sieves
          - clustering
          - generative
          - pairwise
          - ranking
          - first_order
          - markov_logic
          - czc
          - acnn
          - ranker
          type: string
          x-spec-enum-id: c93346aff4e6245e
        name:
          type: string
          maxLength: 100
        guidelines:
          type: string
          description: Markdown.
          maxLength: 200000
        overlap:
          type: integer
          maximum: 10
          minimum: 1
          description: How many annotators label each scene.
        lease_minutes:
          type: integer
          maximum: 10080
          minimum: 1
          description: After this long without activity, a scene can go to someone
            else.
        order:
          enum:
          - story
          - least_sure
          type: string
          x-spec-enum-id: c488793ab7767a9d
        plural_policy:
          enum:
          - union
          - cautious
          - expert
          type: string
          x-spec-enum-id: f2293a714a62e0b2
        union_audit:
          type: number
          format: double
          maximum: 1
          minimum: 0
          description: The share of unions that experts check.
        agreed_audit:
          type: number
          format: double
          maximum: 1
          minimum: 0
          description: The share of agreed labels that experts check.
        self_review:
          type: boolean
          description: Lets one person annotate and adjudicate the same scene.
        feedback:
          type: boolean
          description: Annotators can see where their answers differ from the labels.
        checking:
          enum:
          - none
          - ties
          - second
          type: string
          x-spec-enum-id: b576e84099e8069a
          description: Whether the checking model breaks ties, or is the second annotator.
        double_share:
          type: number
          format: double
          maximum: 1
          minimum: 0
          description: The share of scenes that get full answers although a model
            is the second.
        model_audit:
          type: number
          format: double
          maximum: 1
          minimum: 0
          description: The share of the labels that rest on the model that experts
            check.
        suggest_to:
          enum:
          - all
          - first
          - none
          type: string
          x-spec-enum-id: deb74cd10c2d98b2
        mark_spans:
          type: boolean
          description: Those who get no suggestions still see likely mentions marked.
        threshold:
          type: number
          format: double
          maximum: 1
          minimum: 0
          description: A suggestion with less confidence marks its span, but names
            nobody.
        encoder:
          type: string
          description: A hub name or a folder; empty for none. Only a site admin can
            change it.
          maxLength: 500
        retrain_after:
          type: integer
          maximum: 100000
          minimum: 0
          description: Retrain after this many newly completed scenes; 0 for never.
        keep_versions:
          type: integer
          maximum: 100
          minimum: 1
          description: How many models keep their files.
        check_rate:
          type: number
          format: double
          maximum: 1
          minimum: 0
          description: The share of an annotator's scenes that are check scenes.
        newcomer_check_rate:
          type: number
          format: double
          maximum: 1
          minimum: 0
          description: The same, in their first ten scenes.
        qualification_scenes:
          type: integer
          maximum: 20
          minimum: 0
          description: How many check scenes a new annotator must pass first; 0 for
            none.
        pass_mark:
          type: number
          format: double
          maximum: 1
          minimum: 0
          description: The accuracy that qualifies.
        min_accuracy:
          type: number
          format: double
          maximum: 1
          minimum: 0
          description: Someone whose accuracy on check scenes is clearly lower is
            flagged.
        auto_pause:
          type: boolean
          description: Pauses whoever their check scenes flag.
      required:
      - model
      - name
    SignIn:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        username:
          type: string
          maxLength: 150
        password:
          type: string
          maxLength: 1000
      required:
      - password
      - username
    Skip:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        tab:
          type: string
          description: Names the writer. Its own earlier writes never count as a conflict.
          maxLength: 64
        sequence:
          type: integer
          maximum: 2147483647
          minimum: 0
          description: Rises with each write of a tab. One that comes after a higher
            one does nothing.
        active_seconds:
          type: number
          format: double
          minimum: 0
          description: Time spent since the last acknowledged write.
        seconds_before:
          type: number
          format: double
          minimum: 0
          description: The answer's time as of that write. With it, a repeated request
            adds nothing.
        reason:
          type: string
          default: ''
          maxLength: 500
    SourceLine:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        line:
          type: integer
        written:
          type: string
          description: As the file has it.
        role:
          enum:
          - speech
          - heading
          - direction
          - continuation
          - left_out
          type: string
          x-spec-enum-id: c529983531813e97
        speakers:
          type: array
          items:
            type: string
        pieces:
          type: array
          items:
            $ref: '#/components/schemas/PreviewPiece'
        name:
          type: string
          description: The name that it would have as a speech.
        taught:
          type: boolean
          description: A rule gave it its role.
        alike:
          type: array
          items:
            $ref: '#/components/schemas/AlikeLines'
      required:
      - alike
      - line
      - name
      - pieces
      - role
      - speakers
      - taught
      - written
    SourceRequest:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        files:
          type: array
          items:
            type: string
            format: uri
        text:
          type: string
          description: Pasted text.
        format:
          enum:
          - transcript
          - prose
          - table
          - vtt
          - srt
          - ass
          - sbv
          - tei
          - fountain
          - chat
          - elan
          - turns
          - json
          - conll
          - semeval
          - entities
          - corefud
          - jsonlines
          - cast
          - archive
          - csv
          - tsv
          - xlsx
          - webvtt
          - conllu
          - text
          - txt
          - screenplay
          - auto
          - jsonl
          - ssa
          - cha
          - eaf
          type: string
          x-spec-enum-id: c5a81c8c6228f263
          description: 'Default: detected.'
        mode:
          enum:
          - gold
          - given
          - text
          - suggestions
          type: string
          x-spec-enum-id: 37747060efd115e1
          default: gold
        source:
          type: string
          description: 'With `suggestions`: whose they are.'
        annotator:
          type: string
          default: ''
          description: Makes them this person's answers.
          maxLength: 150
        language:
          type: string
          description: A code, in place of the guess. It cannot change that of stored
            scenes.
          maxLength: 35
        choices:
          $ref: '#/components/schemas/ImportChoices'
        name:
          type: string
          description: The file, as the preview names it.
          maxLength: 1000
        line:
          type: integer
          minimum: 0
          default: 0
          description: '0: where the work begins.'
        find:
          type: string
          default: ''
          description: Words to look for from there on.
          maxLength: 200
      required:
      - name
    SourceView:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        lines:
          type: array
          items:
            $ref: '#/components/schemas/SourceLine'
        scenes:
          type: array
          items:
            $ref: '#/components/schemas/SceneStart'
        last_line:
          type: integer
        found:
          type: integer
          description: The line asked for; 0 if the words are nowhere.
        previous:
          type: integer
          description: The `line` of the stretch before, or 0.
        next:
          type: integer
      required:
      - found
      - last_line
      - lines
      - next
      - previous
      - scenes
    Split:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        preview:
          type: boolean
          description: True only says what it would affect.
        episodes:
          type: array
          items:
            type: string
          maxItems: 10000
          minItems: 1
        name:
          type: string
          description: Of the person in those episodes.
          maxLength: 200
      required:
      - episodes
      - name
      - preview
    SplitMember:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        id:
          type: integer
        name:
          type: string
        original:
          type: string
          description: Whom they were split from.
        episodes:
          type: array
          items:
            type: string
      required:
      - episodes
      - id
      - name
      - original
    SplitSize:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        split:
          enum:
          - train
          - dev
          - test
          type: string
          x-spec-enum-id: d2333714700b0df4
        scenes:
          type: integer
        mentions:
          type: integer
      required:
      - mentions
      - scenes
      - split
    Statistics:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        by_season:
          type: array
          items:
            $ref: '#/components/schemas/StatisticsRow'
        by_episode:
          type: array
          items:
            $ref: '#/components/schemas/StatisticsRow'
        by_split:
          type: array
          items:
            $ref: '#/components/schemas/StatisticsRow'
        total:
          $ref: '#/components/schemas/StatisticsRow'
        left_out:
          type: integer
          description: Scenes that are not complete.
      required:
      - by_episode
      - by_season
      - by_split
      - left_out
      - total
    StatisticsRow:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        name:
          type: string
          description: Empty for the episodes that name no season.
        episodes:
          type: integer
        scenes:
          type: integer
        utterances:
          type: integer
        speakers:
          type: integer
        singular:
          type: integer
        plural:
          type: integer
        mentions:
          type: integer
        clusters:
          type: integer
        entities:
          type: integer
        links:
          allOf:
          - $ref: '#/components/schemas/LinksByKind'
          description: A plural mention counts once for each of its entities.
        group_links:
          type: integer
          description: How many of the links are to groups.
      required:
      - clusters
      - entities
      - episodes
      - group_links
      - links
      - mentions
      - name
      - plural
      - scenes
      - singular
      - speakers
      - utterances
    StoredAgreementInDepth:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        computed_at:
          type: string
          format: date-time
          nullable: true
        updating:
          type: boolean
          description: The project has changed since, and newer figures are on their
            way.
        report:
          allOf:
          - $ref: '#/components/schemas/AgreementInDepth'
          nullable: true
          description: Null while it is computed for the first time.
      required:
      - computed_at
      - report
      - updating
    StoredAudit:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        computed_at:
          type: string
          format: date-time
          nullable: true
        updating:
          type: boolean
          description: The project has changed since, and newer figures are on their
            way.
        report:
          allOf:
          - $ref: '#/components/schemas/Audit'
          nullable: true
          description: Null while it is computed for the first time.
      required:
      - computed_at
      - report
      - updating
    StoredBudget:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        computed_at:
          type: string
          format: date-time
          nullable: true
        updating:
          type: boolean
          description: The project has changed since, and newer figures are on their
            way.
        report:
          allOf:
          - $ref: '#/components/schemas/Budget'
          nullable: true
          description: Null while it is computed for the first time.
      required:
      - computed_at
      - report
      - updating
    StoredDisagreements:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        computed_at:
          type: string
          format: date-time
          nullable: true
        updating:
          type: boolean
          description: The project has changed since, and newer figures are on their
            way.
        report:
          allOf:
          - $ref: '#/components/schemas/Disagreements'
          nullable: true
          description: Null while it is computed for the first time.
      required:
      - computed_at
      - report
      - updating
    StoredPace:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        computed_at:
          type: string
          format: date-time
          nullable: true
        updating:
          type: boolean
          description: The project has changed since, and newer figures are on their
            way.
        report:
          allOf:
          - $ref: '#/components/schemas/Pace'
          nullable: true
          description: Null while it is computed for the first time.
      required:
      - computed_at
      - report
      - updating
    StoredPairPage:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        computed_at:
          type: string
          format: date-time
          nullable: true
        updating:
          type: boolean
          description: The project has changed since, and newer figures are on their
            way.
        report:
          allOf:
          - $ref: '#/components/schemas/PairPage'
          nullable: true
          description: Null while it is computed for the first time.
      required:
      - computed_at
      - report
      - updating
    StoredStatistics:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        computed_at:
          type: string
          format: date-time
          nullable: true
        updating:
          type: boolean
          description: The project has changed since, and newer figures are on their
            way.
        report:
          allOf:
          - $ref: '#/components/schemas/Statistics'
          nullable: true
          description: Null while it is computed for the first time.
      required:
      - computed_at
      - report
      - updating
    StudyEntry:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        token:
          type: string
          maxLength: 100
        query:
          type: object
          additionalProperties:
            type: string
          description: The link's query string.
        consent:
          type: boolean
          default: false
      required:
      - query
      - token
    StudyLink:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        token:
          type: string
          maxLength: 100
        query:
          type: object
          additionalProperties:
            type: string
          description: The link's query string.
      required:
      - query
      - token
    StudySettings:
      type: object
      properties:
        name:
          type: string
          maxLength: 100
        consent:
          type: string
          description: What a worker agrees to. Markdown.
          maxLength: 20000
        scenes:
          type: integer
          maximum: 1000
          minimum: 1
          description: How many each worker labels.
        places:
          type: integer
          maximum: 100000
          minimum: 1
          description: The most workers it lets in.
        tutorial:
          type: boolean
          description: Workers start with the tutorial.
        is_open:
          type: boolean
          description: Closed, it lets nobody new in.
        separate_networks:
          type: boolean
          description: Workers on one network address never get the same scene.
        participant_key:
          type: string
          maxLength: 50
          pattern: ^[-a-zA-Z0-9_]+$
        study_key:
          oneOf:
          - type: string
            maxLength: 50
            pattern: ^[-a-zA-Z0-9_]+$
          - type: string
            maxLength: 0
        session_key:
          oneOf:
          - type: string
            maxLength: 50
            pattern: ^[-a-zA-Z0-9_]+$
          - type: string
            maxLength: 0
        return_url:
          type: string
          description: '{code}, {participant}, {study} and {session} are filled in.'
          maxLength: 1000
        finished_code:
          type: string
          maxLength: 100
        screened_out_code:
          type: string
          maxLength: 100
        no_work_code:
          type: string
          maxLength: 100
      required:
      - consent
      - name
    StudySummary:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        id:
          type: integer
        token:
          type: string
          description: The study link is /study/TOKEN, with the keys.
        settings:
          $ref: '#/components/schemas/StudySettings'
        working:
          type: integer
        finished:
          type: integer
        screened_out:
          type: integer
        no_work:
          type: integer
        turned_away:
          type: integer
          description: Given a code at once. They take no place.
      required:
      - finished
      - id
      - no_work
      - screened_out
      - settings
      - token
      - turned_away
      - working
    StudyWelcome:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        name:
          type: string
        consent_html:
          type: string
        scenes:
          type: integer
        tutorial:
          type: boolean
        qualification:
          type: boolean
        partial_answers:
          type: boolean
          description: Some scenes may ask for a few spans only.
        separate_networks:
          type: boolean
        returning:
          type: boolean
          description: They have consented before.
        ending:
          allOf:
          - $ref: '#/components/schemas/Ending'
          nullable: true
          description: For a newcomer whom the study cannot take.
      required:
      - consent_html
      - ending
      - name
      - partial_answers
      - qualification
      - returning
      - scenes
      - separate_networks
      - tutorial
    Submitted:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        revision:
          type: integer
        standing:
          enum:
          - counted
          - extra
          type: string
          x-spec-enum-id: 0cf956af85460fa6
      required:
      - revision
      - standing
    Suggested:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        mentions:
          type: array
          items:
            $ref: '#/components/schemas/Suggestion'
        people:
          type: array
          items:
            $ref: '#/components/schemas/Person'
      required:
      - mentions
      - people
    Suggestion:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        span:
          type: array
          items:
            type: integer
            maximum: 2147483647
            minimum: 0
          description: '[utterance, sentence, begin, end]: indexes from 0, the end
            exclusive.'
          maxItems: 4
          minItems: 4
        entities:
          type: array
          items:
            type: integer
            maximum: 2147483647
            minimum: -2147483647
          maxItems: 200
        confidence:
          type: number
          format: double
      required:
      - confidence
      - entities
      - span
    Tag:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        id:
          type: integer
        name:
          type: string
        key:
          type: string
        help:
          type: string
      required:
      - help
      - id
      - key
      - name
    TagUse:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        labels:
          type: integer
          description: Those that a search by this tag would find.
      required:
      - labels
    ThreadSummary:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        id:
          type: integer
        scene:
          $ref: '#/components/schemas/SceneHeading'
        words:
          type: string
        question:
          type: string
        unread:
          type: boolean
        written_at:
          type: string
          format: date-time
        locks:
          type: boolean
          description: Opening it ends my right to revise the scene.
      required:
      - id
      - locks
      - question
      - scene
      - unread
      - words
      - written_at
    TimeReport:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        active_seconds:
          type: number
          format: double
          minimum: 0
          description: Time spent since the last acknowledged write.
        seconds_before:
          type: number
          format: double
          minimum: 0
          description: The answer's time as of that write. With it, a repeated request
            adds nothing.
        at_work:
          type: boolean
          default: true
          description: If so, the lease is renewed.
    Token:
      type: object
      properties:
        id:
          type: integer
          readOnly: true
        name:
          type: string
          maxLength: 100
        created_at:
          type: string
          format: date-time
          readOnly: true
      required:
      - created_at
      - id
      - name
    TokenName:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        name:
          type: string
          maxLength: 100
      required:
      - name
    TranscriptUpload:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        files:
          type: array
          items:
            type: string
            format: uri
          description: Any that an import reads, and cast lists.
        text:
          type: string
          description: Pasted text.
    TutorialDone:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        active_seconds:
          type: number
          format: double
          minimum: 0
      required:
      - active_seconds
    Upload:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        files:
          type: array
          items:
            type: string
            format: uri
        text:
          type: string
          description: Pasted text.
        format:
          enum:
          - transcript
          - prose
          - table
          - vtt
          - srt
          - ass
          - sbv
          - tei
          - fountain
          - chat
          - elan
          - turns
          - json
          - conll
          - semeval
          - entities
          - corefud
          - jsonlines
          - cast
          - archive
          - csv
          - tsv
          - xlsx
          - webvtt
          - conllu
          - text
          - txt
          - screenplay
          - auto
          - jsonl
          - ssa
          - cha
          - eaf
          type: string
          x-spec-enum-id: c5a81c8c6228f263
          description: 'Default: detected.'
        mode:
          enum:
          - gold
          - given
          - text
          - suggestions
          type: string
          x-spec-enum-id: 37747060efd115e1
          default: gold
        source:
          type: string
          description: 'With `suggestions`: whose they are.'
        annotator:
          type: string
          default: ''
          description: Makes them this person's answers.
          maxLength: 150
        language:
          type: string
          description: A code, in place of the guess. It cannot change that of stored
            scenes.
          maxLength: 35
        choices:
          $ref: '#/components/schemas/ImportChoices'
    User:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        id:
          type: integer
        username:
          type: string
        site_admin:
          type: boolean
        guest:
          type: boolean
          description: A crowd worker, who came by a study link.
      required:
      - guest
      - id
      - site_admin
      - username
    Utterance:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        id:
          type: string
        speakers:
          type: array
          items:
            type: integer
            maximum: 2147483647
            minimum: -2147483647
        text:
          type: string
        sentences:
          type: array
          items:
            type: array
            items:
              type: string
        offsets:
          type: array
          items:
            type: array
            items:
              type: array
              items:
                type: integer
                maximum: 2147483647
                minimum: -2147483647
          nullable: true
          description: Each token's [start, end] in `text`, in code points. Null if
            they do not fit.
        start:
          type: number
          format: double
          nullable: true
          description: Seconds into the recording.
        end:
          type: number
          format: double
          nullable: true
      required:
      - end
      - id
      - offsets
      - sentences
      - speakers
      - start
      - text
    Version:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        number:
          type: integer
        created_at:
          type: string
          format: date-time
        model:
          type: string
        encoder:
          type: string
        seed:
          type: integer
        borrowed_from:
          type: string
        uploaded_from:
          type: string
          description: The file's name, if it was uploaded.
        source:
          type: string
          description: Its name, if it is a source of outside predictions and no trained
            model.
        predicted_scenes:
          type: integer
          description: How many scenes a source covers.
        scenes:
          type: integer
          description: How many it trained on.
        mentions:
          type: integer
        seconds:
          type: number
          format: double
        notes:
          type: array
          items:
            type: string
        scores:
          allOf:
          - $ref: '#/components/schemas/Scores'
          nullable: true
          description: On the dev scenes; null if there were none.
        rules_scores:
          allOf:
          - $ref: '#/components/schemas/Scores'
          nullable: true
          description: The rules', on the same scenes.
        starter_scores:
          allOf:
          - $ref: '#/components/schemas/Scores'
          nullable: true
          description: The starter's, on the same scenes, unless it has seen any.
        test_scores:
          allOf:
          - $ref: '#/components/schemas/Scores'
          nullable: true
        verdict:
          type: string
        pruned:
          type: boolean
          description: Its files are gone, so it cannot be activated.
      required:
      - borrowed_from
      - created_at
      - encoder
      - mentions
      - model
      - notes
      - number
      - predicted_scenes
      - pruned
      - rules_scores
      - scenes
      - scores
      - seconds
      - seed
      - source
      - starter_scores
      - test_scores
      - uploaded_from
      - verdict
    VersionDetail:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        number:
          type: integer
        created_at:
          type: string
          format: date-time
        model:
          type: string
        encoder:
          type: string
        seed:
          type: integer
        borrowed_from:
          type: string
        uploaded_from:
          type: string
          description: The file's name, if it was uploaded.
        source:
          type: string
          description: Its name, if it is a source of outside predictions and no trained
            model.
        predicted_scenes:
          type: integer
          description: How many scenes a source covers.
        scenes:
          type: integer
          description: How many it trained on.
        mentions:
          type: integer
        seconds:
          type: number
          format: double
        notes:
          type: array
          items:
            type: string
        scores:
          allOf:
          - $ref: '#/components/schemas/Scores'
          nullable: true
          description: On the dev scenes; null if there were none.
        rules_scores:
          allOf:
          - $ref: '#/components/schemas/Scores'
          nullable: true
          description: The rules', on the same scenes.
        starter_scores:
          allOf:
          - $ref: '#/components/schemas/Scores'
          nullable: true
          description: The starter's, on the same scenes, unless it has seen any.
        test_scores:
          allOf:
          - $ref: '#/components/schemas/Scores'
          nullable: true
        verdict:
          type: string
        pruned:
          type: boolean
          description: Its files are gone, so it cannot be activated.
        by_kind:
          type: array
          items:
            $ref: '#/components/schemas/MistakeGroup'
        by_character:
          type: array
          items:
            $ref: '#/components/schemas/MistakeGroup'
        trained_on:
          type: array
          items:
            type: integer
            maximum: 2147483647
            minimum: -2147483647
          description: Scene ids.
      required:
      - borrowed_from
      - created_at
      - encoder
      - mentions
      - model
      - notes
      - number
      - predicted_scenes
      - pruned
      - rules_scores
      - scenes
      - scores
      - seconds
      - seed
      - source
      - starter_scores
      - test_scores
      - trained_on
      - uploaded_from
      - verdict
    Waiting:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        scene:
          $ref: '#/components/schemas/SceneHeading'
        disputes:
          type: integer
        audits:
          type: integer
        flags:
          type: integer
        questions:
          type: integer
          description: Threads that the asker has answered, and flags in check or
            extra answers.
        rechecks:
          type: integer
          description: Spans that a correction has put in doubt.
        stranded:
          type: boolean
          description: It lacks answers, and nobody is left to take it.
        held_by:
          type: string
          nullable: true
      required:
      - audits
      - disputes
      - flags
      - held_by
      - questions
      - rechecks
      - scene
      - stranded
    WordList:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        name:
          type: string
        title:
          type: string
        help:
          type: string
        pronouns:
          type: boolean
        phrases:
          type: boolean
          description: An entry may hold spaces.
        words:
          type: array
          items:
            type: string
        max_words:
          type: integer
        edited:
          type: boolean
          description: It stands in place of the shipped list.
      required:
      - edited
      - help
      - max_words
      - name
      - phrases
      - pronouns
      - title
      - words
    Work:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        revision:
          type: integer
        status:
          enum:
          - open
          - lapsed
          - submitted
          - revising
          - skipped
          type: string
          x-spec-enum-id: 3f84dd224e2e8588
        notice:
          type: string
          description: Why it cannot be changed, or why its scene is not held. Empty
            otherwise.
        active_seconds:
          type: number
          format: double
          description: All the time spent on it so far.
        newest_text_version:
          type: integer
          description: It rises when the text is corrected.
        id:
          type: integer
          description: The answer's.
        project:
          $ref: '#/components/schemas/ProjectName'
        scene:
          $ref: '#/components/schemas/SceneText'
        entities:
          type: array
          items:
            $ref: '#/components/schemas/Entity'
          description: GENERAL, OTHER, and all that this reply uses.
        cast:
          allOf:
          - $ref: '#/components/schemas/OfferedCast'
          description: The parameters with which `cast/` lists this scene's cast.
        tags:
          type: array
          items:
            $ref: '#/components/schemas/Tag'
          description: The project's.
        asked:
          type: array
          items:
            type: array
            items:
              type: integer
              maximum: 2147483647
              minimum: 0
            description: '[utterance, sentence, begin, end]: indexes from 0, the end
              exclusive.'
            maxItems: 4
            minItems: 4
          nullable: true
          description: The only spans that a partial answer may mark. Null for a full
            answer.
        given:
          type: array
          items:
            $ref: '#/components/schemas/Mention'
        suggested:
          $ref: '#/components/schemas/Suggested'
        content:
          allOf:
          - $ref: '#/components/schemas/Draft'
          nullable: true
          description: The draft, or else the last submitted version. That comes first
            once the answer cannot be changed.
        carried:
          type: string
          description: What a correction of the text has done to it. Empty if there
            has been none.
        guidelines_changed:
          type: boolean
          description: Before this scene, show what has changed since the version
            that I last read.
        editable:
          type: boolean
        versions:
          type: integer
      required:
      - active_seconds
      - asked
      - carried
      - cast
      - content
      - editable
      - entities
      - given
      - guidelines_changed
      - id
      - newest_text_version
      - notice
      - project
      - revision
      - scene
      - status
      - suggested
      - tags
      - versions
    Worker:
      type: object
      description: Describes a request or a reply that is not one model's row.
      properties:
        name:
          type: string
        queues:
          type: array
          items:
            type: string
        heartbeat_at:
          type: string
          format: date-time
        job:
          type: integer
          nullable: true
          description: The one it is running.
      required:
      - heartbeat_at
      - job
      - name
      - queues
  securitySchemes:
    cookieAuth:
      type: apiKey
      in: cookie
      name: dramatis_session
    token:
      type: http
      scheme: bearer
