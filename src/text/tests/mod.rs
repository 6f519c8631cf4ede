mod limits;
mod pastes;
mod writing;

const SAMPLES: [&str; 3] = [
    include_str!("../../../tests/samples/web-deployment.yaml"),
    include_str!("../../../tests/samples/web-deployment.json"),
    include_str!("../../../tests/samples/shop-list.yaml"),
];
