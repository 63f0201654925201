import { useState } from 'react';
import { Link, NavLink } from 'react-router';
import { useAddress } from '../address';
import { STEPS, TOOLS, type Screen } from './screens';

/** The steps of a study. On a narrow screen they fold away behind a button. */
export function Menu() {
  const { to } = useAddress();
  const [isOpen, setOpen] = useState(false);
  const linkTo = ({ path, title }: Screen) => (
    <NavLink key={path} to={to(path)} onClick={() => setOpen(false)}>
      {title}
    </NavLink>
  );
  return (
    <nav className="menu" aria-label="Screens">
      <Link className="brand" to={to('')}>
        LatentQL
      </Link>
      <button className="quiet" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        Menu
      </button>
      <div className="steps">
        {STEPS.map(({ title, screens }, i) => (
          <div key={title}>
            <p>
              <span>{i + 1}</span> {title}
            </p>
            {screens.map(linkTo)}
          </div>
        ))}
        <div className="tools">
          <p>Use the model</p>
          {TOOLS.map(linkTo)}
          <a href="/graphql">Playground</a>
        </div>
      </div>
    </nav>
  );
}
