// The client library for /ws, served as /app/odeon.js. docs/client.md is its manual.

export {Client, type ClientOptions} from './client';
export type {Status} from './connection';
export {OdeonError, type Problem} from './errors';
export type {Method, Reply, RequestOptions} from './requests';
export type {SubscribeOptions, Subscription, TopicEvent} from './subscriptions';
export {hasRole, readToken, type User} from './token';
