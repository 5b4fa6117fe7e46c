import { jobs } from './host/jobs'
import { serve } from './host/threads/serve'

serve(jobs)
