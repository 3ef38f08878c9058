import type {Cluster, Load} from './api';
import {colourOf} from './colours';

const COLUMNS = ['Owns', 'Holds', 'Pending', 'Clients', 'Entities', 'Memory, MiB'];

export function Nodes({cluster, loads}: {cluster: Cluster; loads: Load[]}) {
  return (
    <section aria-labelledby="nodes">
      <h2 id="nodes">Nodes</h2>
      <div class="panel scrolls" tabIndex={0}>
        <table>
          <thead>
            <tr>
              {['Name', 'State', 'Zone', 'Roles'].map((name) => (
                <th>{name}</th>
              ))}
              {COLUMNS.map((name) => (
                <th class="number">{name}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {cluster.nodes.map((node, place) => {
              const load = loads.find((one) => one.node === node.name);
              const memory = load && Math.round(load.memoryBytes / 2 ** 20);
              const {primaries, replicas, pending} = node;
              return (
                <tr key={node.name}>
                  <th scope="row">
                    <i class="swatch" style={colourOf(place)} />
                    {node.name}
                  </th>
                  <td class={`state-${node.state}`}>{node.state}</td>
                  <td>{node.zone || '–'}</td>
                  <td>{node.roles.join(', ')}</td>
                  {[primaries, replicas, pending, load?.connections, load?.entities, memory].map(
                    (figure) => (
                      <td class="number">{figure?.toLocaleString() ?? '–'}</td>
                    ),
                  )}
                </tr>
              );
            })}
          </tbody>
        </table>
      </div>
    </section>
  );
}

export function Shards({cluster}: {cluster: Cluster}) {
  const names = cluster.nodes.map(({name}) => name);
  return (
    <section aria-labelledby="shards">
      <h2 id="shards">
        Shards
        <span class="hint" role="status">
          {cluster.settled ? 'All are served.' : 'Some are moving, or have no owner.'} Each has its
          owner’s colour, and a dot for each replica that is in sync.
        </span>
      </h2>
      <ol class="shards">
        {cluster.shards.map(({id, epoch, primary, inSync}) => {
          const text = `Shard ${id}, epoch ${epoch}: owned by ${primary}, on ${inSync.join(', ')}`;
          return (
            <li key={id} style={colourOf(names.indexOf(primary))} title={text} aria-label={text}>
              {id}
              <span>
                {inSync.map((name) => (
                  <i class="swatch" style={colourOf(names.indexOf(name))} />
                ))}
              </span>
            </li>
          );
        })}
      </ol>
    </section>
  );
}
