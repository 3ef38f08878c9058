-- A booking in PostgreSQL: one call and one commit. It takes a space, and stores an order that can
-- be found by its plate, by its expiry and in its user's history.

create table lots (id int primary key, capacity int not null, held int not null default 0);

create table orders (
  id bigserial primary key,
  lot int not null,
  plate text not null,
  user_id text not null,
  status text not null,
  created_at timestamptz not null,
  expires_at timestamptz not null);
create unique index on orders (lot, plate) where status in ('created', 'paid', 'arrived');
create index on orders (expires_at) where status in ('created', 'paid');
create index on orders (user_id, created_at);

-- The lot is updated last, so that its row is locked for as short a time as can be.
create function book(a_lot int, a_user bigint, a_plate bigint) returns bigint as $$
declare
  made bigint;
begin
  insert into orders (lot, plate, user_id, status, created_at, expires_at)
    values (a_lot, 'A' || a_plate, 'user-' || a_user, 'created', now(), now() + interval '15 min')
    returning id into made;
  update lots set held = held + 1 where id = a_lot and held < capacity;
  if not found then raise 'lot_full'; end if;
  return made;
end $$ language plpgsql;
