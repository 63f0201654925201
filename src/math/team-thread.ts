import { workerData } from 'node:worker_threads';
import { Member, type MemberSetup } from './team.js';

new Member(workerData as MemberSetup).help();
