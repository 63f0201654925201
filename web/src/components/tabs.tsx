import { Link } from 'react-router';
import { useAddress } from '../address';

/** A choice among a few views, which is kept in a parameter of the address. The first is the default. */
export function useTabs<View extends string>(parameter: string, titles: Record<View, string>) {
  const { get, here } = useAddress();
  const views = Object.keys(titles) as View[];
  const view = views.find((name) => name === get(parameter)) ?? views[0];
  const tabs = (
    <div className="tabs">
      {views.map((name) => (
        <Link key={name} replace to={here({ [parameter]: name })} aria-current={name === view}>
          {titles[name]}
        </Link>
      ))}
    </div>
  );
  return { view, tabs };
}
